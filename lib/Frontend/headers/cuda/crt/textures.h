// Textures and surfaces on the device.
#pragma once
#include "../texture_types.h"

#define __FC_FETCH(name, ...) \
  template <class T> __device__ T name(cudaTextureObject_t, __VA_ARGS__); \
  template <class T> __device__ void name(T *, cudaTextureObject_t, __VA_ARGS__)
#define __FC_TEXTURE(name, ...) \
  __FC_FETCH(name, __VA_ARGS__); \
  __FC_FETCH(name##Lod, __VA_ARGS__, float)
#define __FC_SURFACE(name, ...) \
  __FC_FETCH(name##read, __VA_ARGS__, \
             cudaSurfaceBoundaryMode = cudaBoundaryModeTrap); \
  template <class T> \
  __device__ void name##write(T, cudaSurfaceObject_t, __VA_ARGS__, \
                              cudaSurfaceBoundaryMode = cudaBoundaryModeTrap)

__FC_FETCH(tex1Dfetch, int);
__FC_FETCH(tex2Dgather, float, float, int = 0);
__FC_FETCH(tex1DGrad, float, float, float);
__FC_FETCH(tex2DGrad, float, float, float2, float2);
__FC_FETCH(tex3DGrad, float, float, float, float4, float4);
__FC_TEXTURE(tex1D, float);
__FC_TEXTURE(tex2D, float, float);
__FC_TEXTURE(tex3D, float, float, float);
__FC_TEXTURE(tex1DLayered, float, int);
__FC_TEXTURE(tex2DLayered, float, float, int);
__FC_TEXTURE(texCubemap, float, float, float);
__FC_TEXTURE(texCubemapLayered, float, float, float, int);
__FC_SURFACE(surf1D, int);
__FC_SURFACE(surf2D, int, int);
__FC_SURFACE(surf3D, int, int, int);
__FC_SURFACE(surf1DLayered, int, int);
__FC_SURFACE(surf2DLayered, int, int, int);
__FC_SURFACE(surfCubemap, int, int, int);
