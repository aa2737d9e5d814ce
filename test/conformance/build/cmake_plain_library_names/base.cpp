int length() { return 32; }
