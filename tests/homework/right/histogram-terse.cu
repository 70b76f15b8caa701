// petalscope: histogram block=64 tile=256
#include <algorithm>
#include <chrono>
using namespace std;
using namespace std::chrono;
__global__ void count(const unsigned char*in,unsigned*bins,int n){
for(int j=0;j<4;j++)for(int i=blockIdx.x*256+j*64+threadIdx.x;i<n;i=n)atomicAdd(bins+in[i],__float2uint_rd(1.5f));}
int main(){count << <1,64 >> > (0,0,0);}
