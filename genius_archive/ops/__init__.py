"""Running the site: the command, the local launcher, the web server, health, logs and backups."""
