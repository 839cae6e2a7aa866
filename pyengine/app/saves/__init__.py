"""What the page keeps: characters, the backup file and its import, and the log's exports."""
