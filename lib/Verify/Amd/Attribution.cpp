#include "Attribution.h"
#include "LibraryCode.h"
#include "Opcodes.h"
#include "Registers.h"
#include "floatclean/Core/MathFunctions.h"
#include "llvm/ADT/SetVector.h"

using namespace llvm;

namespace floatclean::verify::amd {
namespace {

class Attributor {
public:
  Attributor(const Listing &Code, IsUserFile IsUser)
      : Code(Code), Reached(Code.Functions.size()) {
    for (const Site &Each : Code.Sites)
      Chains.push_back(splitChain(Each.Chain, IsUser));
  }

  std::vector<InstructionGroup> run(const Kernels &Entries, bool WithUncalled) {
    for (auto [Index, F] : enumerate(Code.Functions))
      if (Entries.contains(F.Name))
        walkFrom(Index);
    // These are called by other units, or through a pointer.
    for (auto [Index, F] : enumerate(Code.Functions))
      if (WithUncalled && !Reached[Index] &&
          any_of(F.Code,
                 [&](const Instruction &I) { return hasUserLine(I.Site); }))
        walkFrom(Index);
    return std::move(Groups);
  }

private:
  bool hasUserLine(unsigned Index) const { return !Chains[Index].User.empty(); }

  void walkFrom(unsigned Root) {
    RootName = functionNameOf(Code.Functions[Root].Name);
    GroupIndex.clear();
    DenseSet<unsigned> Seen = {Root};
    // Each function, with the site of the user's call.
    std::vector<std::pair<unsigned, unsigned>> Pending = {{Root, 0}};
    while (!Pending.empty()) {
      auto [Current, Caller] = Pending.back();
      Pending.pop_back();
      Reached[Current] = true;
      const Function &F = Code.Functions[Current];
      for (auto [Index, I] : enumerate(F.Code)) {
        if (std::optional<unsigned> Callee = calleeOf(F, Index);
            Callee && Seen.insert(*Callee).second)
          Pending.emplace_back(*Callee, hasUserLine(I.Site) ? I.Site : Caller);
        if (fp64RoleOf(I) || (accessesGlobalMemory(I) && !isAtomic(I) &&
                              kindOf(I) != OpKind::Other))
          count(F, Index, Caller);
      }
    }
  }

  /// The sites of the nearest FP64 instructions that `Index` exchanges doubles
  /// with, directly or not.
  SmallVector<unsigned> findNeighbours(const Function &F,
                                       unsigned Index) const {
    constexpr size_t MostSteps = 48;
    SetVector<unsigned> Found;
    SetVector<unsigned> Sites;
    Found.insert(Index);
    for (size_t Next = 0; Next < std::min(Found.size(), MostSteps); ++Next) {
      unsigned At = Found[Next];
      const Instruction &I = F.Code[At];
      if (hasUserLine(I.Site) && I.Site != F.Code[Index].Site)
        Sites.insert(I.Site);
      auto Add = [&](ArrayRef<unsigned> Others) {
        for (unsigned Other : Others)
          if (fp64RoleOf(F.Code[Other]))
            Found.insert(Other);
      };
      // A region ends at its conversions.
      if (!convertsDouble(I) || widensToDouble(I))
        Add(consumersOf(F, At));
      if (!widensToDouble(I))
        Add(producersOf(F, At));
    }
    return SmallVector<unsigned>(Sites.getArrayRef());
  }

  void count(const Function &F, unsigned Index, unsigned Caller) {
    const Instruction &I = F.Code[Index];
    bool IsLibrarys = readsExponentOfFloat(F, Index);
    unsigned Own = hasUserLine(I.Site) ? I.Site : Caller;
    // One that has a line takes the neighbours of the first in its group.
    SmallVector<unsigned> Near;
    if (!Own && fp64RoleOf(I))
      Near = findNeighbours(F, Index);
    if (!Own && !Near.empty())
      Own = Near.front();
    auto [Entry, IsNew] = GroupIndex.try_emplace(
        {Own, I.Site, I.Opcode, IsLibrarys}, Groups.size());
    if (IsNew)
      Groups.push_back(startGroup(F, Index, Own, IsLibrarys));
    ++Groups[Entry->second].Count;
  }

  InstructionGroup startGroup(const Function &F, unsigned Index, unsigned Own,
                              bool IsLibrarys) const {
    const Instruction &I = F.Code[Index];
    const std::optional<SourceLine> &Library = Chains[I.Site].Library;
    InstructionGroup Group{.Kernel = RootName,
                           .Opcode = I.Opcode.str(),
                           .AccessBytes = fp64RoleOf(I) ? 0 : accessBytes(I),
                           .Where = Chains[Own].User,
                           .Converts = convertsDouble(I),
                           .Widens = widensToDouble(I),
                           .LibraryLine = Library,
                           .LibraryOnlyForwards =
                               Library && onlyForwardsDoubles(Library->File)};
    if (IsLibrarys) {
      const MathFunction *Called = findMathFunction(Code.Sites[I.Site].Callee);
      Group.SlowPathOf = Called ? Called->FloatName : AnyFloatFunction;
    } else if (!Group.isAccess()) {
      for (unsigned Other : findNeighbours(F, Index))
        Group.Connected.push_back(Chains[Other].User);
      for (unsigned User : consumersOf(F, Index))
        if (hasUserLine(F.Code[User].Site))
          Group.UsedAt.push_back(Chains[F.Code[User].Site].User);
    }
    return Group;
  }

  const Listing &Code;
  /// For each of `Code.Sites`.
  std::vector<SplitChain> Chains;
  /// For each function.
  std::vector<bool> Reached;
  std::vector<InstructionGroup> Groups;

  /// The function at which the present walk began, and its entries in `Groups`.
  std::string RootName;
  std::map<std::tuple<unsigned, unsigned, StringRef, bool>, size_t> GroupIndex;
};

} // namespace

std::vector<InstructionGroup> attributeInstructions(const Listing &Code,
                                                    const Kernels &Entries,
                                                    IsUserFile IsUser,
                                                    bool WithUncalled) {
  return Attributor(Code, IsUser).run(Entries, WithUncalled);
}

} // namespace floatclean::verify::amd
