"""Simplified to Traditional Chinese, one character for one."""
