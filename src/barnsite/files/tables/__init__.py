"""CSV files and workbooks, read as rows that know their cells, and the herd lists and checked law kept in them."""
