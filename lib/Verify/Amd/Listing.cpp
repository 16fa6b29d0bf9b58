#include "Listing.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

using namespace llvm;

namespace floatclean::verify::amd {
namespace {

/// An address that an instruction computes from the program counter.
struct Reference {
  unsigned Function, Index;
  /// A function, or a section and an address in it.
  StringRef Symbol;
  uint64_t Address;
};

class Parser {
public:
  Listing run(StringRef Text) {
    for (StringRef Line : split(Text, '\n')) {
      if (Line.consume_front("Disassembly of section "))
        Section = Line.rtrim().drop_back(Line.rtrim().ends_with(":"));
      else if (Line.ends_with(">:"))
        Result.Functions.push_back(
            {Line.split('<').second.rsplit('>').first, Section});
      else if (Result.Functions.empty())
        continue;
      else if (Line.contains("R_AMDGPU_"))
        readRelocation(Line);
      else
        readInstruction(Line);
    }
    resolveReferences();
    return std::move(Result);
  }

private:
  void readInstruction(StringRef Line) {
    auto [Text, Comment] = Line.split("//");
    Function &Current = Result.Functions.back();
    Instruction New;
    if (Text.trim().empty() ||
        Comment.ltrim().consumeInteger(16, New.Address) ||
        (!Current.Code.empty() && New.Address < Current.Code.back().Address))
      return;
    for (StringRef Half : split(Text, "::")) {
      std::tie(New.Opcode, New.Operands) = Half.trim().split(' ');
      for (StringRef Encoding : {"_dpp", "_sdwa", "_e32", "_e64"})
        New.Opcode.consume_back(Encoding);
      readTarget(New, Current);
      Current.Code.push_back(New);
      New.IsPaired = true;
    }
  }

  void readTarget(Instruction &New, const Function &Current) {
    StringRef Last = New.Operands.substr(New.Operands.rfind(' ') + 1);
    int64_t Number = 0;
    bool IsNumber = !Last.getAsInteger(0, Number);
    if (New.Opcode == "s_getpc_b64") {
      Counter = New.Address + 4;
    } else if (IsNumber && (New.Opcode == "s_branch" ||
                            New.Opcode.starts_with("s_cbranch"))) {
      // It counts words from the next instruction.
      New.Target = New.Address + 4 + (4 * int64_t(int16_t(Number)));
    } else if (Counter && IsNumber &&
               is_contained({"s_add_u32", "s_add_co_u32"}, New.Opcode)) {
      Base = *std::exchange(Counter, std::nullopt);
      References.push_back({unsigned(Result.Functions.size() - 1),
                            unsigned(Current.Code.size()), Section,
                            Base + int32_t(Number)});
    }
  }

  /// It stands for the number in the instruction above it.
  void readRelocation(StringRef Line) {
    SmallVector<StringRef> Words;
    SplitString(Line, Words);
    uint64_t Place = 0;
    if (Words.size() != 3 || !Words[1].ends_with("32_LO") ||
        References.empty() || Words[0].consumeInteger(16, Place) ||
        References.back().Function + 1 != Result.Functions.size() ||
        References.back().Index + 1 != Result.Functions.back().Code.size())
      return;
    auto [Symbol, Digits] = Words[2].rsplit('+');
    uint64_t Addend = 0;
    Digits.getAsInteger(0, Addend);
    References.back().Symbol = Symbol;
    References.back().Address = Addend - (Place - Base);
  }

  void resolveReferences() {
    std::map<std::pair<StringRef, uint64_t>, unsigned> Starts;
    for (auto [Index, Each] : enumerate(Result.Functions)) {
      Starts[{Each.Name, 0}] = Index;
      if (!Each.Code.empty())
        Starts[{Each.Section, Each.Code.front().Address}] = Index;
    }
    for (const Reference &Each : References)
      if (auto Found = Starts.find({Each.Symbol, Each.Address});
          Found != Starts.end())
        Result.Functions[Each.Function].Code[Each.Index].Refers = Found->second;
  }

  Listing Result;
  StringRef Section;
  /// What `s_getpc_b64` gave, until something is added to it; then `Base` has
  /// it.
  std::optional<uint64_t> Counter;
  uint64_t Base = 0;
  std::vector<Reference> References;
};

} // namespace

SmallVector<StringRef, 6> Instruction::operands() const {
  SmallVector<StringRef, 6> Parts;
  Operands.split(Parts, ", ", -1, /*KeepEmpty=*/false);
  return Parts;
}

Listing parseListing(StringRef Text) { return Parser().run(Text); }

} // namespace floatclean::verify::amd
