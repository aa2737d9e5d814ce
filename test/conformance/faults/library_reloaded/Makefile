# A library is unloaded and loaded again, and then another takes its place. Memory outlives them; their variables do not.
app: main.c one.so two.so
	gcc main.c -ldl -o app
one.so: lib.cu
	nvcc -arch=sm_90 -shared -Xcompiler -fPIC -DSTEP=1 $< -o $@
two.so: lib.cu
	nvcc -arch=sm_90 -shared -Xcompiler -fPIC -DSTEP=20 $< -o $@
