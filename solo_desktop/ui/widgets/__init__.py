"""The parts that views are built from. All of them show text as text, never as markup."""
