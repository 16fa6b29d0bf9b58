#include "MemoryContents.h"

using namespace clang;

namespace floatclean::tracer {
namespace {

/// Whether the host fills `Object`, with the same contents for all threads:
/// constant memory, or a struct that is passed to the kernel.
bool isLaunchData(const MemoryObject &Object) {
  return Object.Space == MemorySpace::Constant ||
         (Object.Space == MemorySpace::Local && Object.Decl &&
          isKernelParameter(*Object.Decl));
}

/// What the contents of `From` vary with.
uint8_t variationOfContents(const Address &From) {
  if (isLaunchData(*From.Object))
    return From.Offset.Varies;
  // Each thread has its own local memory.
  bool IsOwn = From.Object->Space == MemorySpace::Local ||
               (From.Offset.Varies & ByThread);
  return From.Offset.Varies | ByTime | (IsOwn ? ByThread | ByData : Invariant);
}

} // namespace

void MemoryContents::StoreCounts::add(QualType Stored) {
  if (Stored->isRealFloatingType())
    return;
  // A struct or a character may be written over either.
  if (!Stored->isPointerType())
    ++OverIntegers;
  if (!Stored->isIntegralOrEnumerationType() || Stored->isCharType())
    ++OverPointers;
}

uint64_t MemoryContents::identityOfLoad(const Address &From,
                                        QualType Type) const {
  const MemoryObject &Object = *From.Object;
  uint64_t Identity = From.Offset.identity();
  auto Mix = [&](uint64_t Part) { Identity = mixIdentities(Identity, Part); };
  Mix(reinterpret_cast<uintptr_t>(&Object));
  Mix(reinterpret_cast<uintptr_t>(Type.getCanonicalType().getTypePtr()));
  // The rest changes whenever the contents may have.
  Mix(Control.epoch());
  Mix(StoresTo.lookup(&Object));
  if (!isLaunchData(Object))
    Mix(OtherStores.thatMayChange(Type));
  else if (Object.Space == MemorySpace::Local)
    Mix(UnplacedStores.thatMayChange(Type));
  if (Object.Space == MemorySpace::Unknown)
    Mix(LocalStores.thatMayChange(Type));
  return Identity;
}

TracedValue MemoryContents::load(const Expr *At, const TracedValue &From,
                                 QualType Type) {
  Address Source = Objects.asPointer(From);
  const MemoryObject &Object = *Source.Object;
  if (auto Held = Temporaries.find(&Object); Held != Temporaries.end())
    return Held->second;
  Recorder.recordAccess(MemoryAccess::Kind::Load, At, Source, Type);

  uint8_t Varies = variationOfContents(Source);
  if (Type->isPointerType()) {
    // A pointer that the host or another block can read is to global memory.
    bool IsGlobal = isLaunchData(Object) || Object.Space == MemorySpace::Global;
    return Objects.opaquePointer(
        identityOfLoad(Source, Type), Type->getPointeeType(),
        IsGlobal ? MemorySpace::Global : MemorySpace::Unknown, Varies);
  }
  if (Type->isIntegralOrEnumerationType())
    return integer(SymbolicValue::unknown(
        identityOfLoad(Source, Type),
        Varies ? Multiple::none() : Multiple::ofArgument(), Varies));
  return Unknowns.make(Varies);
}

void MemoryContents::store(const Expr *At, const TracedValue &To,
                           QualType Type) {
  Address Addr = Objects.asPointer(To);
  Recorder.recordAccess(MemoryAccess::Kind::Store, At, Addr, Type);
  Temporaries.erase(Addr.Object);
  ++StoresTo[Addr.Object];
  if (Addr.Object->Space == MemorySpace::Local)
    LocalStores.add(Type);
  else
    OtherStores.add(Type);
  if (Addr.Object->Space == MemorySpace::Unknown)
    UnplacedStores.add(Type);
}

void MemoryContents::noteInitialized(const VarDecl *Variable) {
  ++StoresTo[Objects.addressOf(Variable).Object];
}

Address MemoryContents::makeTemporary(TracedValue Content) {
  Address Temporary = Objects.makeTemporary();
  Temporaries[Temporary.Object] = std::move(Content);
  return Temporary;
}

} // namespace floatclean::tracer
