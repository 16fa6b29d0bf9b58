// Source that builds for both vendors is read once for each that the project
// names. With `architectures: [sm_86, gfx90a]`:
//
//   a.hip                       HIP for gfx90a, and CUDA for sm_86
//   b.cu, with `#ifdef __HIP__`   CUDA for sm_86, and HIP for gfx90a
//   c.cu, with `cudaMalloc`     CUDA for sm_86

#ifndef FLOATCLEAN_LIB_PROJECT_VENDORS_H
#define FLOATCLEAN_LIB_PROJECT_VENDORS_H

#include "HeaderSearch.h"

namespace floatclean {

inline Vendor otherThan(Vendor Maker) {
  return Maker == Vendor::Amd ? Vendor::Nvidia : Vendor::Amd;
}

/// The vendor whose own compiler takes this language.
Vendor vendorOf(Language Lang);

/// The flags with which the other vendor's compiler would build the source.
CompileFlags forOtherVendor(CompileFlags Flags, const VendorUse &Use);

/// Has CUDA flags read HIP's headers, as `hipcc` does for NVIDIA's cards.
void useHipOnNvidia(CompileFlags &Flags);

} // namespace floatclean

#endif
