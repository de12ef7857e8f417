"""The routes, with a file for each subject. The app finds each file's `blueprint`."""
