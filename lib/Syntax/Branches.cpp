#include "floatclean/Syntax/Branches.h"
#include "floatclean/Support/RawTokens.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StableHashing.h"
#include "llvm/Support/xxhash.h"
#include <set>

using namespace llvm;

namespace floatclean {
namespace {

using enum NumberKind;

/// The library's types that do not say their kind as `float4` and `int64_t` do.
constexpr std::pair<StringRef, NumberKind> NamedTypes[] = {
    {"cuComplex", Float},  {"cufftComplex", Float}, {"cufftReal", Float},
    {"float64_t", Double}, {"unsigned", Integer},   {"signed", Integer},
    {"bool", Integer},     {"size_t", Integer},     {"__int64", Integer},
    {"_Float16", Half},    {"float16_t", Half},     {"__float128", Unknown}};

/// What other type names start with, once `__nv_`, `cu` and the like are gone.
constexpr std::pair<StringRef, NumberKind> Stems[] = {
    {"double", Double}, {"float", Float}, {"half", Half},
    {"bfloat", Half},   {"fp8_e", Half},  {"longlong", Integer},
    {"long", Integer},  {"int", Integer}, {"short", Integer},
    {"char", Integer}};

/// Unset if `Word` is no known type, as `half_width` and `interval` are not.
std::optional<NumberKind> kindOfWord(StringRef Word) {
  for (auto [Name, Kind] : NamedTypes)
    if (Word == Name)
      return Kind;
  Word = Word.ltrim('_');
  for (StringRef Prefix : {"nv_", "hip_", "cufft", "hipfft", "cu", "hip", "u"})
    Word.consume_front(Prefix);
  for (StringRef Suffix : {"_t", "Complex", "Real"})
    Word.consume_back(Suffix);
  for (auto [Stem, Kind] : Stems)
    if (Word.starts_with_insensitive(Stem) &&
        Word.drop_front(Stem.size()).ltrim("0123456789m").empty())
      return Kind;
  return std::nullopt;
}

bool isQualifier(StringRef Word) {
  return is_contained({"const", "volatile", "typedef", "typename", "struct",
                       "__restrict__", "std"},
                      Word);
}

} // namespace

/// Fills a `Branches` from the lines of a file.
class Branches::Reader {
public:
  explicit Reader(Branches &Out) : Out(Out) {}

  void read(const RawLine &Line) {
    ArrayRef<RawToken> Tokens = Line.Tokens;
    if (Tokens.front().Text != "#") {
      if (Current == 0)
        return;
      for (const RawToken &Token : Tokens)
        readCode(Token);
      readScopesAndOverloads(Line);
      return;
    }
    Pending = {};
    StringRef Directive = Line.directive();
    // An include guard defines the macro that it tests, to nothing.
    if (Directive == "define" && Tokens.size() == 3 &&
        is_contained(Out.Groups[Out.All[Current].Group].Tested, Tokens[2].Text))
      Guards.insert(Current);
    if (Line.depthChange() > 0)
      return openGroup(Line);
    if (Current == 0)
      return;
    const Branch Here = Out.All[Current];
    Conditional &Group = Out.Groups[Here.Group];
    if (Directive.starts_with("el")) {
      ++Group.Count;
      open(Line, {Here.Parent, Here.Group, Here.Condition});
    } else if (Line.depthChange() < 0) {
      Group.End = Line.End;
      enter(Here.Parent, Line);
    } else if (Directive == "define" && Tokens.size() > 3) {
      readMacro(Tokens[2], Tokens.drop_front(3));
    } else if (Directive == "include" && !Here.Includes) {
      Out.All[Current].Includes = true;
      ++Group.Including;
    }
  }

private:
  /// What is known of the statement that is being read.
  struct Statement {
    std::optional<NumberKind> Kind;
    StringRef Type;
    bool IsTypedef = false, IsAlias = false, InInitializer = false;
    /// The name that a typedef or an alias declares.
    std::optional<RawToken> Name;
  };

  void enter(size_t Index, const RawLine &Line) {
    Current = Index;
    Out.Starts.emplace_back(Line.begin(), Index);
  }

  void openGroup(const RawLine &Line) {
    Conditional &New = Out.Groups.emplace_back(Conditional{Line.begin()});
    for (const RawToken &Token : drop_begin(Line.Tokens, 2))
      if (Token.isWord() && Token.Text != "defined")
        New.Tested.push_back(Token.Text);
    open(Line, {Current, Out.Groups.size() - 1});
  }

  /// `New` has the condition of the branch before it. A hash of that keeps a
  /// long chain of `#elif` from taking quadratic space.
  void open(const RawLine &Line, Branch New) {
    for (const RawToken &Token : Line.Tokens)
      New.Condition =
          stable_hash_combine(New.Condition, xxh3_64bits(Token.Text));
    Out.All.push_back(New);
    enter(Out.All.size() - 1, Line);
  }

  void declare(const RawToken &Name, bool NamesType) {
    Out.Declarations[Name.Text].push_back({Current, Name.Offset,
                                           Pending.Kind.value_or(Unknown),
                                           Pending.Type.str(), NamesType});
  }

  /// Returns whether `Word` is a known type.
  bool readTypeWord(const RawToken &Word) {
    std::optional<NumberKind> Kind = kindOfWord(Word.Text);
    // In `Array<double, int>`, the floating type tells what it holds.
    bool KeepsKind = Pending.Kind && Kind == Integer &&
                     (Pending.IsTypedef || Pending.IsAlias) &&
                     Pending.Kind != Integer;
    if (Kind && !KeepsKind) {
      bool GoesOn = Pending.Type == "unsigned" &&
                    Word.Text.begin() == Pending.Type.end() + 1;
      Pending.Kind = Kind;
      Pending.Type = GoesOn ? StringRef(Pending.Type.begin(),
                                        Word.Text.end() - Pending.Type.begin())
                            : Word.Text;
    } else if (Pending.Type.empty()) {
      Pending.Type = Word.Text;
    }
    return Kind.has_value();
  }

  void readMacro(const RawToken &Name, ArrayRef<RawToken> Body) {
    Pending.IsAlias = true;
    for (const RawToken &Token : Body)
      if (Token.isWord() && !isQualifier(Token.Text))
        readTypeWord(Token);
    // Only a type's name can be a whole body, or be pasted together in one.
    if (!Pending.Kind && !Body.front().isWord())
      Pending.Type = "";
    declare(Name, /*NamesType=*/true);
    if (Body.size() == 3 && Body.front().Text == "(")
      Body = Body.slice(1, 1);
    if (double Value = 0; Body.size() == 1 &&
                          !Body.front().Text.rtrim("fFlLuU").getAsDouble(Value))
      Out.Declarations[Name.Text].back().Value = Value;
    Pending = {};
  }

  void readScopesAndOverloads(const RawLine &Line) {
    ArrayRef<RawToken> Tokens = Line.Tokens;
    bool Imports = Line.mentions("namespace")
                       ? Line.mentions("using") || Line.mentions("=")
                       : Tokens.front().Text == "using" && !Line.mentions("=");
    StringRef Called;
    for (auto [Index, Token] : enumerate(Tokens)) {
      if (Imports && Token.isWord())
        Out.Imported[Token.Text].push_back(Current);
      if (Token.Text == "(" || Token.Text == ")")
        Called = Index > 0 && Token.Text == "(" ? Tokens[Index - 1].Text : "";
      else if (Token.Text == "double" && !Called.empty() &&
               !Guards.contains(Current))
        Out.DoubleFunctions.insert(Called);
    }
  }

  void readCode(const RawToken &Token) {
    StringRef Text = Token.Text;
    bool NamesType = Pending.IsTypedef || Pending.IsAlias;
    if (Text == ";" && NamesType && Pending.Name)
      declare(*Pending.Name, NamesType);
    if (is_contained({";", "{", "}"}, Text) ||
        (!NamesType && is_contained({"(", ")"}, Text)))
      Pending = {};
    else if (!NamesType && is_contained({"=", "[", ","}, Text))
      Pending.InInitializer = Text != ",";
    Pending.IsTypedef |= Text == "typedef";
    if (!Token.isWord() || isQualifier(Text) || Pending.InInitializer)
      return;
    if (Text == "using") {
      Pending.IsAlias = true;
    } else if (Pending.IsAlias && !Pending.Name) {
      Pending.Name = Token;
    } else if (Pending.IsTypedef) {
      // The last word is the name, even if it looks like a type.
      if (std::optional<RawToken> Earlier = std::exchange(Pending.Name, Token))
        readTypeWord(*Earlier);
    } else if (!readTypeWord(Token) && !NamesType && Pending.Kind) {
      declare(Token, NamesType);
    }
  }

  Branches &Out;
  size_t Current = 0;
  std::set<size_t> Guards;
  Statement Pending;
};

OtherBranch OtherBranch::assumed(StringRef Switch) {
  return {xxh3_64bits(Switch), Double, "double"};
}

Branches::Branches(StringRef Text) {
  if (!Text.contains("endif"))
    return;
  Reader Lines(*this);
  for (const RawLine &Line : lexLines(Text))
    Lines.read(Line);
  // A variable has no other branch unless its `#if` has several. Dropping those
  // keeps the lists short in a file that one include guard encloses.
  for (auto &Entry : Declarations)
    erase_if(Entry.second, [&](const Declaration &Each) {
      return !Each.NamesType && !hasSibling(Each.In);
    });
}

size_t Branches::branchAt(unsigned Offset) const {
  return std::prev(partition_point(Starts,
                                   [&](const auto &Start) {
                                     return Start.first <= Offset;
                                   }))
      ->second;
}

bool Branches::hasSibling(size_t Index) const {
  for (; Index != 0; Index = All[Index].Parent)
    if (Groups[All[Index].Group].hasElse())
      return true;
  return false;
}

bool Branches::encloses(size_t Outer, size_t Inner) const {
  while (Inner > Outer)
    Inner = All[Inner].Parent;
  return Inner == Outer;
}

bool Branches::excludeEachOther(size_t A, size_t B) const {
  while (A != B && All[A].Group != All[B].Group) {
    size_t &Later = A > B ? A : B;
    Later = All[Later].Parent;
  }
  return A != B;
}

std::vector<OtherBranch>
Branches::otherDeclarations(StringRef Name, unsigned Offset,
                            std::optional<unsigned> Use) const {
  auto Found = Declarations.find(Name);
  if (Found == Declarations.end())
    return {};
  size_t Home = branchAt(Offset);
  const Declaration *Active = nullptr;
  for (const Declaration &Each : Found->second)
    if (Each.In == Home && Each.Offset <= Offset)
      Active = &Each;

  std::vector<OtherBranch> Others;
  // `#ifndef REAL` around `#define REAL float` invites a `-DREAL=double`.
  if (Active && Active->NamesType && Active->Kind == Float &&
      is_contained(Groups[All[Home].Group].Tested, Name))
    Others.push_back(OtherBranch::assumed(Name));
  for (const Declaration &Each : Found->second) {
    bool IsAlike = Active && Each.Kind == Active->Kind &&
                   (Each.Kind != Unknown || Each.Type == Active->Type);
    if (isAlternative(Each, Home) && !IsAlike &&
        !(Use && excludeEachOther(Each.In, branchAt(*Use))))
      Others.push_back({All[Each.In].Condition, Each.Kind, Each.Type});
  }
  return Others;
}

bool Branches::hasAlternative(StringRef Name, unsigned Offset,
                              NumberKind Kind) const {
  auto Found = Declarations.find(Name);
  return Found != Declarations.end() &&
         any_of(Found->second, [&](const Declaration &Each) {
           return Each.Kind == Kind && isAlternative(Each, branchAt(Offset));
         });
}

bool Branches::isAlternative(const Declaration &Other, size_t Home) const {
  // Two typedefs may also stand in `#ifdef A` and a later `#ifdef B`.
  return Other.NamesType
             ? !encloses(Other.In, Home) && !encloses(Home, Other.In)
             : excludeEachOther(Other.In, Home);
}

std::vector<double> Branches::otherValues(StringRef Name,
                                          unsigned Offset) const {
  std::vector<double> Values;
  if (auto Found = Declarations.find(Name); Found != Declarations.end())
    for (const Declaration &Each : Found->second)
      if (Each.NamesType && isAlternative(Each, branchAt(Offset)))
        Values.push_back(Each.Value);
  return Values;
}

ArrayRef<Conditional> Branches::conditionalsIn(unsigned Begin,
                                               unsigned End) const {
  auto StartsFrom = [&](unsigned Offset) {
    return partition_point(conditionals(), [&](const Conditional &Group) {
      return Group.Begin < Offset;
    });
  };
  return {StartsFrom(Begin), StartsFrom(std::max(Begin, End))};
}

bool Branches::choosesPart(unsigned Part, unsigned Whole) const {
  size_t Home = branchAt(Part);
  return !encloses(Home, branchAt(Whole)) && hasSibling(Home);
}

bool Branches::choosesNamespace(StringRef Name) const {
  auto Found = Imported.find(Name);
  return Found != Imported.end() &&
         any_of(Found->second, [&](size_t In) { return hasSibling(In); });
}

bool Branches::choosesInclude(unsigned Offset) const {
  return Groups[All[branchAt(Offset)].Group].Including > 1;
}

} // namespace floatclean
