"""All the SQL, the migrations and the folder lock."""
