"""The Flask app, its routes and its event stream."""
