name: Add
