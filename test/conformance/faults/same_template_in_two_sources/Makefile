# Two sources instantiate a kernel template of one name with different bodies, and each runs its own.
app: main.cpp one.o two.o
	nvcc $^ -o $@
one.o: part.cu
	nvcc -arch=sm_90 -c -DVALUE=1 -DRUN=one $< -o $@
two.o: part.cu
	nvcc -arch=sm_90 -c -DVALUE=2 -DRUN=two $< -o $@
