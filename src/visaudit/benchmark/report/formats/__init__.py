"""A file for each way to write a report's tables. Each keeps text from being read as markup."""
