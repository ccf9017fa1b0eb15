"""One reader for each format. Each turns files into a bundle, and touches no database."""
