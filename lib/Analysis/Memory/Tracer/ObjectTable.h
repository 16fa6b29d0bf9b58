// Makes the `MemoryObject`s of a trace, one for each variable and one for each
// pointer of outside origin. Its functions return the object's address.

#ifndef FLOATCLEAN_ANALYSIS_MEMORY_TRACER_OBJECTTABLE_H
#define FLOATCLEAN_ANALYSIS_MEMORY_TRACER_OBJECTTABLE_H

#include "TracedValue.h"
#include <map>

namespace floatclean::tracer {

class ObjectTable {
public:
  ObjectTable(const clang::ASTContext &AST, std::deque<MemoryObject> &Objects)
      : AST(AST), Objects(Objects) {}

  Address addressOf(const clang::VarDecl *Variable);
  Address makeTemporary();
  /// What a pointer or reference parameter of the traced function refers to.
  /// `FromHost` says that host code gave it its value.
  Address makeArgument(const clang::VarDecl *Parameter, bool FromHost);
  /// Likewise for a variable that a lambda captured outside the trace.
  Address makeCaptured(const clang::VarDecl *Variable, bool FromHost);
  /// A pointer that came from memory or from elsewhere. Equal `Identity`s give
  /// equal pointers.
  Address opaquePointer(uint64_t Identity, clang::QualType Pointee,
                        MemorySpace Space, uint8_t Varies);
  /// `Value` with an object. A value that has none, such as an unknown one,
  /// gets an object that may overlap all others.
  Address asPointer(TracedValue Value);

private:
  const MemoryObject *add(const MemoryObject &Object) {
    return &Objects.emplace_back(Object);
  }
  MemoryObject describePointee(const clang::VarDecl *Pointer,
                               bool FromHost) const;

  const clang::ASTContext &AST;
  std::deque<MemoryObject> &Objects;
  llvm::DenseMap<const clang::VarDecl *, const MemoryObject *> ByVariable;
  /// Not a `DenseMap`, which reserves two keys that a hash may be.
  std::map<uint64_t, const MemoryObject *> ByIdentity;
  const MemoryObject *Anywhere = nullptr;
};

} // namespace floatclean::tracer

#endif
