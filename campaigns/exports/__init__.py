"""What is written out for people to read. The campaign's own file is in `transfer`."""
