#include "Ptxas.h"
#include "PtxUses.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"

using llvm::StringRef;

namespace floatclean::verify::nvidia {

/// The number that stands before `Unit`, as 8 in "8 bytes spill loads".
static unsigned numberBefore(StringRef Line, StringRef Unit) {
  StringRef Head = Line.split(Unit).first;
  unsigned Number = 0;
  Head.substr(Head.rfind(' ') + 1).getAsInteger(10, Number);
  return Number;
}

PtxasLog parsePtxasLog(StringRef Text) {
  PtxasLog Log;
  // The kernel that the present lines are about, if any.
  RegisterUse *Subject = nullptr;
  for (StringRef Line : llvm::split(Text, '\n')) {
    if (Line.contains("Program is doing double precision")) {
      auto [File, Rest] = Line.rsplit(", line ");
      unsigned Number = 0;
      if (File.ends_with(".ptx") && !Rest.consumeInteger(10, Number))
        ++Log.WarningsByPtxLine[Number];
      else
        ++Log.InternalWarnings;
    } else if (Line.contains(" bytes spill stores")) {
      if (!Subject)
        continue;
      Subject->SpillStoreBytes = numberBefore(Line, " bytes spill stores");
      Subject->SpillLoadBytes = numberBefore(Line, " bytes spill loads");
    } else if (Line.consume_front("ptxas info")) {
      Line = Line.trim(" :\r");
      if (Line.consume_front("Compiling entry function '")) {
        Log.Kernels.try_emplace(Line.split('\'').first.str());
      } else if (Line.consume_front("Function properties for ")) {
        auto Found = Log.Kernels.find(Line.str());
        Subject = Found == Log.Kernels.end() ? nullptr : &Found->second;
      } else if (Subject && Line.starts_with("Used ")) {
        Subject->Count = numberBefore(Line, " registers");
      }
    } else if (!Line.empty()) {
      (Log.OtherMessages += Line) += '\n';
    }
  }
  return Log;
}

namespace {

struct PtxPlace {
  /// The number that a `.file` directive gives it.
  unsigned File = 0;
  unsigned Line = 0;
  unsigned Column = 0;

  auto operator<=>(const PtxPlace &) const = default;
};
using PtxChain = std::vector<PtxPlace>;

std::optional<PtxPlace> readPlace(StringRef Text) {
  PtxPlace Place;
  for (unsigned *Number : {&Place.File, &Place.Line, &Place.Column}) {
    Text = Text.ltrim();
    if (Text.consumeInteger(10, *Number))
      return std::nullopt;
  }
  return Place;
}

class PtxWalker {
public:
  void read(StringRef Line) {
    if (Line.consume_front(".loc\t") || Line.consume_front(".loc "))
      readLocation(Line);
    else if (Line.consume_front(".file"))
      readFile(Line.ltrim());
    else if (Line.starts_with(".") &&
             (Line.contains(".func ") || Line.contains(".entry ")))
      startFunction(Line);
    else if (InCall)
      FirstCalls.try_emplace(Line.rtrim(", "), Result.ChainOfLine.size());
    else if (!Line.starts_with("."))
      readInstruction(Line);
    InCall = Line.starts_with("call") && !Line.ends_with(";");
    Result.ChainOfLine.push_back(Current);
  }

  PtxLines finish(const PtxasLog &Log) {
    Result.Chains.resize(Chains.size());
    for (auto [Chain, Lines] : llvm::zip(Chains, Result.Chains))
      for (const PtxPlace &Place : Chain)
        Lines.push_back({Files[Place.File], Place.Line});
    for (unsigned Line : Fp64Lines)
      noteUses(Line);
    for (auto [Line, Count] : Log.WarningsByPtxLine)
      Result.WarningsByChain[chainOrCallers(Line)] += Count;
    return std::move(Result);
  }

private:
  void readInstruction(StringRef Line) {
    Uses.add(Line, Result.ChainOfLine.size());
    if (Line.contains(".f64"))
      Fp64Lines.push_back(Result.ChainOfLine.size());
  }

  void noteUses(unsigned Line) {
    constexpr size_t MostChains = 4;
    llvm::SmallSetVector<unsigned, MostChains> Found;
    for (unsigned Use : Uses.usesOf(Line))
      if (Found.size() < MostChains &&
          Result.ChainOfLine[Use] != Result.ChainOfLine[Line])
        Found.insert(Result.ChainOfLine[Use]);
    if (!Found.empty())
      Result.UsesOfLine[Line] = {Found.begin(), Found.end()};
  }

  /// `.loc 1 2 3, function_name NAME, inlined_at 2 8 5`
  void readLocation(StringRef Text) {
    std::optional<PtxPlace> Place = readPlace(Text);
    if (!Place)
      return;
    // Line 0 marks hoisted code, which is given to what follows it.
    if (Place->Line == 0) {
      Unplaced = Unplaced.value_or(Result.ChainOfLine.size());
      return;
    }
    PtxChain Chain{*Place};
    if (auto Caller = readPlace(Text.split("inlined_at").second)) {
      const PtxChain &Outer = Chains[LatestChain[*Caller]];
      if (Outer.empty() || Outer.size() > MaxDepth)
        Chain.push_back(*Caller);
      else
        llvm::append_range(Chain, Outer);
    } else if (unsigned Earlier = LatestChain[*Place]) {
      // After line 0, an inlined place is named again without its callers.
      Chain = Chains[Earlier];
    }
    auto [Entry, IsNew] = ChainIndex.try_emplace(Chain, Chains.size());
    if (IsNew)
      Chains.push_back(std::move(Chain));
    Current = LatestChain[*Place] = Entry->second;
    if (std::optional<unsigned> From = std::exchange(Unplaced, std::nullopt))
      std::fill(Result.ChainOfLine.begin() + *From, Result.ChainOfLine.end(),
                Current);
  }

  void readFile(StringRef Text) {
    unsigned Number = 0;
    if (!Text.consumeInteger(10, Number))
      Files[Number] = unescapePath(Text.split('"').second.rsplit('"').first);
  }

  void startFunction(StringRef Line) {
    Line = Line.rtrim("()");
    FunctionAt[Result.ChainOfLine.size()] = Line.substr(Line.rfind(' ') + 1);
    Current = 0;
    LatestChain.clear();
    Uses.startFunction();
    Unplaced = Result.ChainOfLine.size();
  }

  /// The chain of a line of PTX; if it has none, that of the first call of its
  /// function.
  unsigned chainOrCallers(unsigned Line) const {
    for (unsigned Depth = 0;
         Depth < MaxDepth && Line < Result.ChainOfLine.size(); ++Depth) {
      auto Next = FunctionAt.upper_bound(Line);
      if (Result.ChainOfLine[Line] || Next == FunctionAt.begin())
        return Result.ChainOfLine[Line];
      Line = FirstCalls.lookup_or(std::prev(Next)->second, UINT_MAX);
    }
    return 0;
  }

  static constexpr unsigned MaxDepth = 256;

  PtxLines Result;
  std::vector<PtxChain> Chains{1};
  std::map<PtxChain, unsigned> ChainIndex;
  /// For each place, the chain in which this function last named it.
  std::map<PtxPlace, unsigned> LatestChain;
  unsigned Current = 0;
  /// The first of the lines that wait for the next location.
  std::optional<unsigned> Unplaced;
  PtxUses Uses;
  std::vector<unsigned> Fp64Lines;
  /// A call names its callee on the next line.
  bool InCall = false;
  std::map<unsigned, std::string> Files;
  /// By the line of PTX on which each begins.
  std::map<unsigned, StringRef> FunctionAt;
  /// For each function, the line of PTX that first calls it.
  llvm::DenseMap<StringRef, unsigned> FirstCalls;
};

} // namespace

PtxLines mapPtxLines(StringRef Ptx, const PtxasLog &Log) {
  PtxWalker Walker;
  for (StringRef Line : llvm::split(Ptx, '\n'))
    Walker.read(Line.trim());
  return Walker.finish(Log);
}

void attachLines(Listing &Code, const PtxLines &Lines) {
  Code.Chains = Lines.Chains;
  Code.UsesOfLine = Lines.UsesOfLine;
  for (Function &F : Code.Functions) {
    unsigned Chain = 0;
    for (Instruction &I : F.Code) {
      // Where ptxas inlined a function without lines, the caller's goes on.
      if (I.PtxLine < Lines.ChainOfLine.size() && Lines.ChainOfLine[I.PtxLine])
        Chain = Lines.ChainOfLine[I.PtxLine];
      I.Chain = Chain;
    }
  }
}

std::string unescapePath(StringRef Text) {
  std::string Result;
  while (!Text.empty()) {
    unsigned Byte = 0;
    if (Text.consume_front("\\") && !Text.take_front(3).getAsInteger(8, Byte)) {
      Result += static_cast<char>(Byte);
      Text = Text.substr(3);
    } else {
      Result += Text.take_front();
      Text = Text.substr(1);
    }
  }
  return Result;
}

} // namespace floatclean::verify::nvidia
