"""The Python half of the CUDA device that cu2cl gives PyTorch."""
