"""The grammar of writing a lede, and of reading one."""
