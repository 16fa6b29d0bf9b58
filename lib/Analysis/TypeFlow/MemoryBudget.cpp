#include "MemoryBudget.h"
#include "Layout.h"
#include "floatclean/Syntax/Spaces.h"

using namespace clang;

namespace floatclean::typeflow {
namespace {

constexpr int64_t SharedLimitKiB = 48;
constexpr int64_t ConstantLimitKiB = 64;

int64_t bytesOf(const VarDecl &Variable) {
  return Variable.getASTContext()
      .getTypeSizeInCharsIfKnown(Variable.getType())
      .value_or(CharUnits::Zero())
      .getQuantity();
}

int64_t bytesIn(const DeclContext &Owner, MemorySpace Space) {
  int64_t Total = 0;
  for (const Decl *Declared : Owner.decls())
    if (const auto *Variable = dyn_cast<VarDecl>(Declared);
        Variable && declaredSpaceOf(*Variable) == Space)
      Total += bytesOf(*Variable);
  return Total;
}

} // namespace

void MemoryBudget::add(const VarDecl &Variable, SlotId Type) {
  MemorySpace Space = declaredSpaceOf(Variable);
  bool IsShared = Space == MemorySpace::Shared;
  QualType Declared = Variable.getType();
  if (Slots.Options.Source != Precision::Float ||
      !(IsShared || Space == MemorySpace::Constant) ||
      Declared->isDependentType() || Declared->isIncompleteType() ||
      !Variable.isFirstDecl())
    return;
  SmallVector<SlotId> Growing;
  collectLayout(Slots, Declared, Growing);
  if (Type && !Slots.AST.getBaseElementType(Declared)->isPointerType())
    Growing.push_back(Type);

  // The variables that come later take room too.
  const DeclContext *Owner = Variable.getDeclContext();
  auto [Used, IsNew] = UsedBytes.try_emplace(IsShared ? Owner : nullptr, 0);
  if (IsNew)
    Used->second = bytesIn(*Owner, Space);
  if (Growing.empty())
    return;
  // At worst it doubles in size.
  int64_t LimitKiB = IsShared ? SharedLimitKiB : ConstantLimitKiB;
  if (Used->second + bytesOf(Variable) <= LimitKiB * 1024) {
    Used->second += bytesOf(Variable);
    return;
  }
  for (SlotId Grows : Growing)
    Slots.pin(Grows, Variable.getLocation(), Concern::Language,
              Twine("at 8 bytes a number, ") +
                  (IsShared ? "__shared__" : "__constant__") +
                  " memory would outgrow " + Twine(LimitKiB) + " KiB");
}

} // namespace floatclean::typeflow
