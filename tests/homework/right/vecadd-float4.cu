// petalscope: vecadd block=64 tile=256
inline __host__ __device__ float4 operator+(const float4 &l, const float4 &r) {
	return {l.x + r.x, l.y + r.y, l.z + r.z, l.w + r.w};
}

__global__ void add(float *a, float *b, float *c, unsigned n) {
	unsigned quad = blockIdx.x * blockDim.x + threadIdx.x;
	if (quad < n / 4)
		reinterpret_cast<float4 *>(c)[quad] = reinterpret_cast<const float4 *>(a)[quad] + __ldg((const float4 *)b + quad);
	if (quad < n % 4) {
		unsigned i = n - 1 - quad;
		c[i] = a[i] + b[i];
	}
}
