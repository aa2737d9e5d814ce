// What the families of calls that take arrays share.
#pragma once

#include "api/runtime/entry.h"
#include "textures/array.h"
#include "textures/texture.h"

namespace cu2cl::api {

struct ArrayObject : runtime::Array {
  bool isBorrowed = false;                ///< From a mipmapped array or a graphics resource, which frees it.
  std::vector<cudaArray_t> levelHandles;  ///< Of a mipmapped array.
};

using ArrayTable = HandleTable<cudaArray_const_t, ArrayObject>;
using MipmapTable = HandleTable<cudaMipmappedArray_const_t, ArrayObject>;

cudaArray_t addArray(ArrayObject array);
/// Gives the array and each of its levels a handle.
cudaMipmappedArray_t addMipmap(ArrayObject mipmap);
/// Ends those handles, and frees the memory.
void freeMipmap(cudaMipmappedArray_const_t handle);

/// The same copy, with each array replaced by its memory, and all widths in bytes.
cudaMemcpy3DParms withoutArrays(cudaMemcpy3DParms copy);

runtime::Texels texelsOf(const cudaResourceDesc& resource, runtime::Context& context);

/// Ends the handles of the context's arrays, textures and surfaces.
void forgetArraysOf(const runtime::Context& context);
/// Ends those of its graphics resources.
void forgetGraphicsOf(const runtime::Context& context);

/// Gives each launch in the current context this address in place of a reference's own; with none, its own again.
void redirect(const runtime::VariableRef& variable, std::function<runtime::Address()> address);

}  // namespace cu2cl::api
