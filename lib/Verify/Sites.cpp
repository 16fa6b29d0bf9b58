// Charges each FP64 instruction and memory access to a kernel and a line.

#include "ControlFlow.h"
#include "LibraryCode.h"
#include "Opcodes.h"
#include "Registers.h"
#include "floatclean/Verify/Verify.h"
#include "llvm/ADT/SetVector.h"
#include <set>

using namespace llvm;

namespace floatclean::sass {
namespace {

struct SplitChain {
  InlineChain User;
  std::optional<SourceLine> Foreign;
};

/// What a callee inherits from the call that reached it.
struct Context {
  unsigned Function = 0;
  /// The chain of the nearest call on a line of the user's; 0 if there is none.
  unsigned CallChain = 0;
  /// That of the nearest call on any line.
  unsigned ForeignChain = 0;
  bool ReducesFloatAngle = false;
};

class SiteFinder {
public:
  SiteFinder(const Listing &Code, IsUserFile IsUser)
      : Code(Code), Reached(Code.Functions.size()) {
    for (const InlineChain &Chain : Code.Chains) {
      SplitChain &Split = Chains.emplace_back();
      for (const SourceLine &Frame : Chain)
        if (IsUser(Frame.File))
          Split.User.push_back(Frame);
        else if (Split.User.empty() && !Split.Foreign)
          Split.Foreign = Frame;
    }
    for (const Function &F : Code.Functions)
      if (hasLines(F))
        connectLines(F);
    for (const Function &F : Code.Functions)
      IsUserCode.push_back(hasLines(F) && any_of(F.Code, [&](const auto &I) {
                             return !Chains[I.Chain].User.empty();
                           }));
  }

  std::vector<Site> run() {
    for (auto [Index, F] : enumerate(Code.Functions))
      if (F.IsKernel)
        walkFrom(Index);
    // What other units call, or what is called through a pointer. Callers go
    // first, so that their callees count under their names.
    std::vector<bool> IsCalled(Code.Functions.size());
    for (const Function &F : Code.Functions)
      for (const Instruction &I : F.Code)
        if (std::optional<unsigned> Callee = Code.callee(I))
          IsCalled[*Callee] = true;
    for (bool Called : {false, true})
      for (unsigned Index = 0; Index < Code.Functions.size(); ++Index)
        if (!Reached[Index] && IsUserCode[Index] && IsCalled[Index] == Called)
          walkFrom(Index);
    return std::move(Sites);
  }

private:
  /// The compiler's subroutines may bear the line of the kernel's last brace.
  static bool hasLines(const Function &F) {
    StringRef Name = F.Name.substr(F.Name.rfind('$') + 1);
    return F.IsKernel ||
           !(Name.starts_with("__internal") || Name.starts_with("__cuda_"));
  }

  void connectLines(const Function &F) {
    for (auto [Index, I] : enumerate(F.Code)) {
      if (!I.Opcode.starts_with("D") || kindOf(I) != OpKind::Fp64)
        continue;
      std::optional<unsigned> Consumer = consumerOf(F, Index);
      if (!Consumer || !fp64RoleOf(F.Code[*Consumer]) ||
          widensToDouble(F.Code[*Consumer]))
        continue;
      Neighbours[I.Chain].insert(F.Code[*Consumer].Chain);
      Neighbours[F.Code[*Consumer].Chain].insert(I.Chain);
    }
  }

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

  void walkFrom(unsigned Root) {
    Kernel = demangledName(Code.Functions[Root].Name);
    // Each kernel that may call a function through a pointer has a copy of it.
    if (!Roots.insert(Kernel).second && !Code.Functions[Root].IsKernel)
      return;
    SiteIndex.clear();
    std::set<std::pair<unsigned, unsigned>> Seen;
    std::vector<Context> Work{{Root}};
    while (!Work.empty()) {
      Context Next = Work.back();
      Work.pop_back();
      // The user's function has lines of its own, and so counts once.
      unsigned Caller = IsUserCode[Next.Function] ? 0 : Next.CallChain;
      if (Seen.emplace(Next.Function, Caller).second)
        visit(Next, Work);
    }
  }

  void visit(const Context &From, std::vector<Context> &Work) {
    const Function &F = Code.Functions[From.Function];
    Reached[From.Function] = true;
    bool HasLines = hasLines(F);
    // Under -G `sinf` is a function of its own, and `sin` is the double one.
    std::vector<bool> Reduces(F.Code.size(), From.ReducesFloatAngle ||
                                                 (F.Name.ends_with("f") &&
                                                  reducesAngleInFp64(F.Name)));
    // Finding the blocks is needed only where `sinf` may have been inlined.
    if (any_of(F.Code, [](const auto &I) { return I.Opcode == "I2F.F64.S64"; }))
      for (const Block &B : findBlocks(F))
        if (B.Path == PathKind::FloatTrigReduction)
          std::fill_n(Reduces.begin() + B.Begin, B.End - B.Begin, true);

    bool IsDefinedByUser =
        HasLines && !F.Code.empty() && !Chains[F.Code[0].Chain].User.empty();
    unsigned Fallback = From.CallChain;
    for (auto [Index, I] : enumerate(F.Code)) {
      unsigned Own = HasLines ? I.Chain : 0;
      // Inlined code that has lost its callers goes to the user's last line.
      if (IsDefinedByUser && !Chains[Own].User.empty())
        Fallback = Own;
      Context Here{0, Chains[Own].User.empty() ? Fallback : Own,
                   Own ? Own : From.ForeignChain, Reduces[Index]};
      if (std::optional<unsigned> Callee = Code.callee(I)) {
        Here.Function = *Callee;
        Work.push_back(Here);
      }
      if (std::optional<Fp64Role> Role = fp64RoleOf(I)) {
        bool Converts = Role == Fp64Role::FloatConversion ||
                        Role == Fp64Role::IntConversion;
        unsigned Partner = Converts && HasLines ? partnerChain(F, Index) : 0;
        count(I, Here, Partner).Converts = Converts;
      } else if (accessesGlobalMemory(I) &&
                 (I.Opcode.starts_with("LD") || I.Opcode.starts_with("ST"))) {
        count(I, Here, 0).AccessBytes = accessBytes(I);
      }
    }
  }

  static unsigned partnerChain(const Function &F, unsigned Index) {
    std::optional<unsigned> Partner = widensToDouble(F.Code[Index])
                                          ? consumerOf(F, Index)
                                          : producerOf(F, Index);
    return Partner ? F.Code[*Partner].Chain : 0;
  }

  Site &count(const Instruction &I, const Context &Here, unsigned Partner) {
    auto [Entry, IsNew] =
        SiteIndex.try_emplace({Here.CallChain, Here.ForeignChain, Partner,
                               I.Opcode, Here.ReducesFloatAngle},
                              Sites.size());
    if (IsNew)
      Sites.push_back({Kernel, Chains[Here.CallChain].User,
                       Chains[Partner].User, connectedTo(Here.CallChain),
                       Chains[Here.ForeignChain].Foreign, I.Opcode.str(), false,
                       Here.ReducesFloatAngle});
    ++Sites[Entry->second].Count;
    return Sites[Entry->second];
  }

  const Listing &Code;
  std::vector<SplitChain> Chains;
  std::vector<bool> IsUserCode, Reached;
  std::map<unsigned, std::set<unsigned>> Neighbours;
  std::set<std::string> Roots;
  std::string Kernel;
  std::map<std::tuple<unsigned, unsigned, unsigned, StringRef, bool>, size_t>
      SiteIndex;
  std::vector<Site> Sites;
};

} // namespace

std::vector<Site> findSites(const Listing &Code, IsUserFile IsUser) {
  return SiteFinder(Code, IsUser).run();
}

} // namespace floatclean::sass
