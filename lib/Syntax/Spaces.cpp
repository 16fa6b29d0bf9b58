#include "floatclean/Syntax/Spaces.h"
#include "clang/AST/Attr.h"

using namespace clang;

namespace floatclean {
namespace {

/// Clang adds implicit specifiers to lambdas and to what is constexpr.
template <class Specifier> bool isWrittenOn(const Decl &Declared) {
  const auto *Found = Declared.getAttr<Specifier>();
  return Found && !Found->isImplicit();
}

} // namespace

bool isKernel(const FunctionDecl &Function) {
  return Function.hasAttr<CUDAGlobalAttr>() ||
         Function.hasAttr<DeviceKernelAttr>();
}

bool isKernelParameter(const ValueDecl &Variable) {
  const auto *Owner = dyn_cast<FunctionDecl>(Variable.getDeclContext());
  return isa<ParmVarDecl>(Variable) && Owner && isKernel(*Owner);
}

bool isMarkedForDevice(const FunctionDecl &Function) {
  return isKernel(Function) || Function.getLangOpts().OpenCL ||
         isWrittenOn<CUDADeviceAttr>(Function);
}

bool isCompiledForDevice(const FunctionDecl &Function) {
  return isMarkedForDevice(Function) || Function.hasAttr<CUDADeviceAttr>();
}

bool isAlsoCompiledForHost(const FunctionDecl &Function) {
  return Function.hasAttr<CUDAHostAttr>();
}

MemorySpace spaceOf(QualType Type) {
  switch (Type.getAddressSpace()) {
  case LangAS::opencl_global:
    return MemorySpace::Global;
  case LangAS::opencl_local:
    return MemorySpace::Shared;
  case LangAS::opencl_constant:
    return MemorySpace::Constant;
  case LangAS::opencl_private:
    return MemorySpace::Local;
  default:
    return MemorySpace::Unknown;
  }
}

MemorySpace declaredSpaceOf(const VarDecl &Variable) {
  if (Variable.hasAttr<CUDASharedAttr>())
    return MemorySpace::Shared;
  if (isWrittenOn<CUDAConstantAttr>(Variable))
    return MemorySpace::Constant;
  return Variable.hasAttr<CUDADeviceAttr>() ? MemorySpace::Global
                                            : MemorySpace::Unknown;
}

MemorySpace spaceOf(const VarDecl &Variable) {
  if (MemorySpace Written = spaceOf(Variable.getType());
      Written != MemorySpace::Unknown)
    return Written;
  if (Variable.hasAttr<CUDASharedAttr>())
    return MemorySpace::Shared;
  if (Variable.hasLocalStorage())
    return MemorySpace::Local;
  if (Variable.hasAttr<CUDAConstantAttr>() ||
      Variable.getType().isConstQualified())
    return MemorySpace::Constant;
  return MemorySpace::Global;
}

} // namespace floatclean
