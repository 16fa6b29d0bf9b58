#include "Attribution.h"
#include "ControlFlow.h"
#include "LibraryCode.h"
#include "Opcodes.h"
#include "Registers.h"
#include "floatclean/Core/MathFunctions.h"
#include "llvm/ADT/SetVector.h"

using namespace llvm;

namespace floatclean::verify::nvidia {
namespace {

/// Where an instruction counts. A callee inherits this from its call. Chains
/// are indices into `Listing::Chains`, and 0 is the empty one.
struct Origin {
  /// The nearest chain with a line of the user's.
  unsigned UserChain = 0;
  /// The nearest chain with any line.
  unsigned NearestChain = 0;
  bool ReducesAngle = false;
  /// Those that the result goes through.
  std::vector<unsigned> Uses;

  auto operator<=>(const Origin &) const = default;
};

struct PendingCall {
  unsigned Callee = 0;
  Origin From;
};

/// False for the compiler's subroutines, which may bear the line of the
/// kernel's last brace.
bool hasTrueLines(const Function &F) {
  StringRef Name = F.Name.substr(F.Name.rfind('$') + 1);
  return F.IsKernel ||
         !(Name.starts_with("__internal") || Name.starts_with("__cuda_"));
}

/// For each instruction, whether it is on the slow path of `sinf` or its kin.
std::vector<bool> findAngleReductions(const Function &F) {
  // Under -G, `sinf` is a function of its own, and `sin` is the double one.
  std::vector<bool> Reduces(F.Code.size(), F.Name.ends_with("f") &&
                                               reducesAngleInFp64(F.Name));
  // Finding the blocks is needed only where `sinf` may have been inlined.
  if (any_of(F.Code, [](const Instruction &I) {
        return I.Opcode == AngleReductionOpcode;
      }))
    for (const Block &B : findBlocks(F))
      if (B.Path == PathKind::FloatTrigReduction)
        std::fill_n(Reduces.begin() + B.Begin, B.End - B.Begin, true);
  return Reduces;
}

bool convertsDouble(const Instruction &I) {
  std::optional<Fp64Role> Role = fp64RoleOf(I);
  return Role == Fp64Role::FloatConversion || Role == Fp64Role::IntConversion;
}

/// Atomics are left out, since no wider access could replace them.
bool isGlobalLoadOrStore(const Instruction &I) {
  return accessesGlobalMemory(I) &&
         (I.Opcode.starts_with("LD") || I.Opcode.starts_with("ST"));
}

/// The chain of the instruction at the double end of a conversion.
unsigned partnerChain(const Function &F, unsigned Index) {
  std::optional<unsigned> Partner = widensToDouble(F.Code[Index])
                                        ? consumerOf(F, Index)
                                        : producerOf(F, Index);
  return Partner ? F.Code[*Partner].Chain : 0;
}

class Attributor {
public:
  Attributor(const Listing &Code, IsUserFile IsUser)
      : Code(Code), Reached(Code.Functions.size()) {
    for (const InlineChain &Chain : Code.Chains)
      Chains.push_back(splitChain(Chain, IsUser));
    for (const Function &F : Code.Functions) {
      if (hasTrueLines(F))
        connectLines(F);
      IsUserCode.push_back(hasTrueLines(F) &&
                           any_of(F.Code, [&](const Instruction &I) {
                             return hasUserLine(I.Chain);
                           }));
    }
  }

  std::vector<InstructionGroup> run() {
    for (auto [Index, F] : enumerate(Code.Functions))
      if (F.IsKernel)
        walkFrom(Index);
    walkUnreachedFunctions();
    return std::move(Groups);
  }

private:
  bool hasUserLine(unsigned Chain) const { return !Chains[Chain].User.empty(); }

  /// Joins the line of each FP64 operation with that of its result's first use.
  void connectLines(const Function &F) {
    for (auto [Index, I] : enumerate(F.Code)) {
      // The test of the letter only saves time.
      if (!I.Opcode.starts_with("D") || kindOf(I) != OpKind::Fp64)
        continue;
      if (I.Opcode.starts_with("DSETP"))
        connectToOperands(F, Index);
      std::optional<unsigned> Consumer = consumerOf(F, Index);
      if (!Consumer || !fp64RoleOf(F.Code[*Consumer]) ||
          widensToDouble(F.Code[*Consumer]))
        continue;
      Neighbours[I.Chain].insert(F.Code[*Consumer].Chain);
      Neighbours[F.Code[*Consumer].Chain].insert(I.Chain);
    }
  }

  /// A comparison that is joined with another test may bear that one's line,
  /// and gives no double that could be followed.
  void connectToOperands(const Function &F, unsigned Index) {
    for (StringRef Operand : dataflowOf(F.Code[Index]).Sources)
      for (Register Each : registersIn(Operand))
        if (std::optional<unsigned> Writer = lastWriter(F, Index, Each))
          Neighbours[F.Code[Index].Chain].insert(F.Code[*Writer].Chain);
  }

  /// The first few that a breadth-first search of `Neighbours` finds.
  std::vector<InlineChain> connectedTo(unsigned Chain) {
    constexpr size_t Nearest = 6;
    SetVector<unsigned> Found;
    Found.insert(Chain);
    for (size_t Next = 0; Next < Found.size() && Found.size() < Nearest; ++Next)
      Found.insert_range(Neighbours[Found[Next]]);
    std::vector<InlineChain> Result;
    for (unsigned Each : Found.getArrayRef().take_front(Nearest).drop_front())
      Result.push_back(Chains[Each].User);
    return Result;
  }

  /// These are called by other units, or through a pointer. Callers go first,
  /// so that their callees count under their names.
  void walkUnreachedFunctions() {
    std::vector<bool> IsCalled(Code.Functions.size());
    for (const Function &F : Code.Functions)
      for (const Instruction &I : F.Code)
        if (std::optional<unsigned> Callee = Code.callee(I))
          IsCalled[*Callee] = true;
    for (bool Called : {false, true})
      for (unsigned Index = 0; Index < Code.Functions.size(); ++Index)
        if (!Reached[Index] && IsUserCode[Index] && IsCalled[Index] == Called)
          walkFrom(Index);
  }

  void walkFrom(unsigned Root) {
    RootName = demangledName(Code.Functions[Root].Name);
    // Each kernel that may call a function through a pointer has a copy of it.
    if (!WalkedRoots.insert(RootName).second && !Code.Functions[Root].IsKernel)
      return;
    GroupIndex.clear();
    std::set<std::pair<unsigned, unsigned>> Seen;
    std::vector<PendingCall> Worklist{{Root}};
    while (!Worklist.empty()) {
      PendingCall Next = Worklist.back();
      Worklist.pop_back();
      // The user's function has lines of its own, and so counts once.
      unsigned Caller = IsUserCode[Next.Callee] ? 0 : Next.From.UserChain;
      if (Seen.emplace(Next.Callee, Caller).second)
        visit(Next, Worklist);
    }
  }

  void visit(const PendingCall &Call, std::vector<PendingCall> &Worklist) {
    const Function &F = Code.Functions[Call.Callee];
    Reached[Call.Callee] = true;
    bool HasLines = hasTrueLines(F);
    bool IsDefinedByUser =
        HasLines && !F.Code.empty() && hasUserLine(F.Code[0].Chain);
    std::vector<bool> Reduces = findAngleReductions(F);
    unsigned Fallback = Call.From.UserChain;
    for (auto [Index, I] : enumerate(F.Code)) {
      unsigned Chain = HasLines ? I.Chain : 0;
      // Inlined code that has lost its callers goes to the user's last line.
      if (IsDefinedByUser && hasUserLine(Chain))
        Fallback = Chain;
      Origin Here{.UserChain = hasUserLine(Chain) ? Chain : Fallback,
                  .NearestChain = Chain ? Chain : Call.From.NearestChain,
                  .ReducesAngle = Call.From.ReducesAngle || Reduces[Index],
                  .Uses = Chain ? Code.UsesOfLine.lookup(I.PtxLine)
                                : Call.From.Uses};
      if (std::optional<unsigned> Callee = Code.callee(I))
        Worklist.push_back({*Callee, Here});
      if (fp64RoleOf(I) || isGlobalLoadOrStore(I))
        count(I, Here,
              HasLines && convertsDouble(I) ? partnerChain(F, Index) : 0);
    }
  }

  void count(const Instruction &I, const Origin &Here, unsigned Partner) {
    auto [Entry, IsNew] =
        GroupIndex.try_emplace({Here, Partner, I.Opcode}, Groups.size());
    if (IsNew)
      Groups.push_back(startGroup(I, Here, Partner));
    ++Groups[Entry->second].Count;
  }

  InstructionGroup startGroup(const Instruction &I, const Origin &Here,
                              unsigned Partner) {
    const std::optional<SourceLine> &Library =
        Chains[Here.NearestChain].Library;
    std::vector<InlineChain> UsedAt;
    for (unsigned Use : Here.Uses)
      if (hasUserLine(Use))
        UsedAt.push_back(Chains[Use].User);
    return {.Kernel = RootName,
            .Opcode = I.Opcode.str(),
            .AccessBytes = fp64RoleOf(I) ? 0 : accessBytes(I),
            .Where = Chains[Here.UserChain].User,
            .Connected = connectedTo(Here.UserChain),
            .UsedAt = std::move(UsedAt),
            .Converts = convertsDouble(I),
            .Widens = widensToDouble(I),
            .Partner = Chains[Partner].User,
            .LibraryLine = Library,
            .LibraryOnlyForwards =
                Library && onlyForwardsDoubles(Library->File),
            .SlowPathOf = Here.ReducesAngle ? AnyFloatTrigFunction.str() : "",
            .FitsSlowPath = isPartOfAngleReduction(I.Opcode)};
  }

  const Listing &Code;
  /// For each of `Code.Chains`.
  std::vector<SplitChain> Chains;
  /// For each chain, those that it exchanges doubles with.
  std::map<unsigned, std::set<unsigned>> Neighbours;
  /// For each function.
  std::vector<bool> IsUserCode, Reached;
  std::set<std::string> WalkedRoots;
  std::vector<InstructionGroup> Groups;

  /// The function at which the present walk began, and its entries in `Groups`
  /// by origin, partner chain and opcode.
  std::string RootName;
  std::map<std::tuple<Origin, unsigned, StringRef>, size_t> GroupIndex;
};

} // namespace

std::vector<InstructionGroup> attributeInstructions(const Listing &Code,
                                                    IsUserFile IsUser) {
  return Attributor(Code, IsUser).run();
}

} // namespace floatclean::verify::nvidia
