#include "ControlFlow.h"
#include "LibraryCode.h"
#include "Opcodes.h"
#include "Registers.h"
#include "llvm/ADT/STLExtras.h"
#include <set>

using llvm::StringRef;

namespace floatclean::verify::nvidia {

/// Parts of the names of the subroutines behind an inline fast path.
static constexpr StringRef SlowSubroutines[] = {
    "slowpath", "mediumpath", "div_rn_f64_full", "div_f64_v2", "__assertfail"};

/// These run whenever an operand needs more than 32 bits, which need not be
/// rare.
static constexpr StringRef WideDivisions[] = {"_div_s64", "_div_u64",
                                              "_rem_s64", "_rem_u64"};

/// From this magnitude on, the float sine and its kin take their slow path.
static constexpr StringRef TrigReductionLimit = "105615";

/// The most instructions that set up the call of a slow subroutine. A longer
/// block does work of its own.
static constexpr unsigned LongestCallSequence = 16;

static bool callsOneOf(const Instruction &I,
                       llvm::ArrayRef<StringRef> Subroutines) {
  return isCall(I) && llvm::any_of(Subroutines, [&](StringRef Part) {
           // Skip the kernel's name in `$kernel$subroutine`.
           StringRef Name = I.Operands.substr(I.Operands.rfind('$') + 1);
           return Name.contains(Part) && !Name.contains("(_Z") &&
                  !Name.starts_with("_Z");
         });
}

bool callsSlowPath(const Instruction &I) {
  return callsOneOf(I, SlowSubroutines);
}

bool callsWideDivision(const Instruction &I) {
  return callsOneOf(I, WideDivisions);
}

static bool isBranch(const Function &F, const Instruction &I) {
  // ptxas also writes the exit of a long loop as a call of a label.
  if (isCall(I))
    return I.Operands.starts_with("`(.L") && F.Labels.contains(I.targets()[0]);
  return llvm::is_contained(
      {"BRA", "BRX", "BRXU", "JMP", "JMX", "SYNC", "BRK", "CONT"},
      I.mnemonic());
}

static bool isExit(const Instruction &I) {
  return llvm::is_contained({"EXIT", "RET", "KILL"}, I.mnemonic());
}

static bool mayFallThrough(const Function &F, const Instruction &I) {
  if (!isBranch(F, I) && !isExit(I))
    return true;
  // `BRA.DIV` and its kin take their condition as an operand.
  return !predicateOf(I).empty() || I.hasModifier("DIV") ||
         I.hasModifier("CONV") || I.Operands.starts_with("CC.");
}

static std::vector<Block> splitIntoBlocks(const Function &F) {
  unsigned Size = F.Code.size();
  std::set<unsigned> Starts{0, Size};
  for (auto [Name, Index] : F.Labels)
    Starts.insert(Index);
  for (unsigned Index = 0; Index < Size; ++Index)
    if (isBranch(F, F.Code[Index]) || isExit(F.Code[Index]))
      Starts.insert(Index + 1);

  std::vector<Block> Blocks;
  llvm::DenseMap<unsigned, unsigned> BlockAt;
  for (auto [Begin, End] : llvm::zip(Starts, llvm::drop_begin(Starts))) {
    BlockAt[Begin] = Blocks.size();
    Blocks.push_back({Begin, End});
  }
  for (Block &B : Blocks) {
    const Instruction &Last = F.Code[B.End - 1];
    if (isBranch(F, Last))
      for (StringRef Target : Last.targets())
        if (unsigned Index = F.Labels.lookup_or(Target, Size); Index < Size)
          B.Successors.push_back(BlockAt[Index]);
    if (B.End < Size && mayFallThrough(F, Last))
      B.Successors.push_back(BlockAt[B.End]);
  }
  return Blocks;
}

namespace {

/// The side of a two-way branch that is seldom taken.
struct RareEdge {
  unsigned Successor;
  PathKind Path;
};

} // namespace

/// Whether `B` branches over the conversion in the reduction of an angle. That
/// is the only sign on Maxwell and Pascal, which keep the limit in a constant
/// bank where the listing does not show it.
static bool skipsAngleReduction(const Function &F, const Block &B) {
  auto Targets = F.Code[B.End - 1].targets();
  unsigned End = Targets.empty() ? 0 : F.Labels.lookup(Targets[0]);
  return End > B.End &&
         llvm::any_of(llvm::seq(B.End, End), [&](unsigned Index) {
           return F.Code[Index].Opcode == AngleReductionOpcode;
         });
}

/// Recognises the comparisons with which the math library guards special cases.
static std::optional<RareEdge> rareEdgeByTest(const Function &F,
                                              const Block &B) {
  assert(B.Successors.size() == 2 && "the block must end in a two-way branch");
  std::optional<Condition> Guard = conditionOf(F, B.End - 1);
  if (!Guard)
    return std::nullopt;
  const Instruction &Test = F.Code[Guard->Test];
  auto Operands = Test.operands();
  if ((Test.mnemonic() != "FSETP" && Test.mnemonic() != "DSETP") ||
      Operands.size() != 5 || Operands[4] != "PT")
    return std::nullopt;
  bool IsTrig =
      Test.mnemonic() == "FSETP" && Operands[2].starts_with("|") &&
      (Operands[3] == TrigReductionLimit ||
       (Operands[3].starts_with("c[0x2]") && skipsAngleReduction(F, B)));
  if (!IsTrig && Operands[3] != "+INF" && !Test.hasModifier("NAN"))
    return std::nullopt;
  StringRef Relation = Test.Opcode.split('.').second;
  bool UsuallyTrue = Relation.starts_with("L") || Relation.starts_with("NE");
  bool UsuallyTaken = UsuallyTrue != Guard->Negated;
  return RareEdge{B.Successors[UsuallyTaken ? 1 : 0],
                  IsTrig ? PathKind::FloatTrigReduction : PathKind::Rare};
}

static std::optional<RareEdge>
rareEdgeOf(const Function &F, llvm::ArrayRef<Block> Blocks, const Block &B) {
  if (B.Successors.size() != 2 || B.Successors[0] == B.Successors[1])
    return std::nullopt;
  if (F.Code[B.End - 1].hasModifier("DIV"))
    return RareEdge{B.Successors[0], PathKind::Rare};
  if (auto Edge = rareEdgeByTest(F, B))
    return Edge;
  for (unsigned Successor : llvm::reverse(B.Successors)) {
    const Block &Next = Blocks[Successor];
    if (Next.End - Next.Begin <= LongestCallSequence &&
        llvm::any_of(Next.instructions(), [&](unsigned Index) {
          return callsSlowPath(F.Code[Index]) && F.Code[Index].Guard.empty();
        }))
      return RareEdge{Successor, PathKind::Rare};
  }
  return std::nullopt;
}

std::vector<Block> findBlocks(const Function &F) {
  std::vector<Block> Blocks = splitIntoBlocks(F);
  if (Blocks.empty())
    return Blocks;

  // A block takes the first kind of path that reaches it, so each kind spreads
  // as far as it can before the next starts. The entry is on the usual path.
  std::array<std::vector<unsigned>, 3> Pending{{{0}, {}, {}}};
  std::vector<bool> Reached(Blocks.size());
  for (Block &B : Blocks)
    B.Path = PathKind::Rare;
  for (PathKind Path :
       {PathKind::Usual, PathKind::Rare, PathKind::FloatTrigReduction}) {
    std::vector<unsigned> &Worklist = Pending[static_cast<size_t>(Path)];
    while (!Worklist.empty()) {
      unsigned Index = Worklist.back();
      Worklist.pop_back();
      if (Reached[Index])
        continue;
      Reached[Index] = true;
      Blocks[Index].Path = Path;
      std::optional<RareEdge> Rare = rareEdgeOf(F, Blocks, Blocks[Index]);
      for (unsigned Next : Blocks[Index].Successors) {
        PathKind Onward =
            Rare && Rare->Successor == Next ? std::max(Path, Rare->Path) : Path;
        Pending[static_cast<size_t>(Onward)].push_back(Next);
      }
    }
  }
  return Blocks;
}

} // namespace floatclean::verify::nvidia
