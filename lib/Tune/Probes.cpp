#include "Probes.h"
#include "Brackets.h"
#include "floatclean/Core/EditBuilder.h"
#include "floatclean/Migrate/AddedHeaders.h"
#include "floatclean/Support/Paths.h"
#include "floatclean/Support/Wording.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

using namespace llvm;

namespace floatclean::tune {
namespace {

using namespace typeflow;

constexpr std::pair<StringRef, StringRef> Headers[] = {
#include "ProbeHeaders.inc"
};

bool isFragment(const LinkedProgram &Program, unsigned File) {
  return any_of(Program.Fragments,
                [&](const Link &Each) { return Each.To == File; });
}

/// Whether a header can be included into the file.
bool mayProbe(const LinkedProgram &Program, unsigned File) {
  return Program.Contents[File].IsSelected && !isFragment(Program, File);
}

/// Applies the edits, and includes the probe's header into each edited file.
Workspace withProbe(Workspace Texts, const EditBuilder &Built, StringRef Name,
                    const Twine &Settings) {
  std::map<std::string, std::vector<Edit>> ByFile;
  for (Edit &Change : Built.edits())
    ByFile[Change.File].push_back(std::move(Change));
  if (ByFile.empty())
    return Texts;
  std::string Path =
      joinPath(commonFolder(to_vector(make_first_range(ByFile))), Name);
  for (const auto &[Header, Text] : Headers)
    if (Header == Name)
      Texts.set(Path, (Settings + "\n" + Text).str());
  for (auto &[File, Edits] : ByFile) {
    addInclude(File, Texts.get(File).text(), Path, Edits);
    cantFail(Texts.apply(std::move(Edits)));
  }
  return Texts;
}

/// A function that copies from the device, and what wraps each of its
/// arguments after the destination.
struct CopyFunction {
  StringRef Name;
  StringRef Arguments;
  StringRef Wait = "";
};

constexpr CopyFunction CopyFunctions[] = {
    {"cudaMemcpy", "- bytes kind"},
    {"cudaMemcpyAsync", "- bytes kind", "cudaDeviceSynchronize"},
    {"cudaMemcpy2D", "pitch - - bytes rows kind"},
    {"cudaMemcpy2DAsync", "pitch - - bytes rows kind", "cudaDeviceSynchronize"},
    {"cudaMemcpyFromSymbol", "- bytes - kind"},
    {"cuMemcpyDtoH", "- bytes"},
};

/// Looks through `(void *)p` and `static_cast<char *>(p)`.
TokenRange withoutRawCast(TokenRange Pointer) {
  auto IsRaw = [](TokenRange Type) {
    return !Type.empty() && all_of(Type, [](const RawToken &Each) {
      return is_contained({"void", "char", "unsigned", "const", "*"},
                          Each.Text);
    });
  };
  if (Pointer.front().Text == "(")
    if (TokenRange Type = bracketed(Pointer);
        Type.size() > 2 && Type.size() < Pointer.size() &&
        IsRaw(Type.drop_front().drop_back())) {
      // In `(char *)p + 8` the cast is needed.
      TokenRange Rest = Pointer.drop_front(Type.size());
      if (none_of(outsideBrackets(Rest),
                  [](const RawToken &Each) { return Each.Text == "+"; }))
        return Rest;
    }
  TokenRange Head =
      Pointer.take_until([](const RawToken &Each) { return Each.Text == "("; });
  if (Head.size() > 3 && Pointer.size() > Head.size() + 2 &&
      Head.front().Text.ends_with("_cast") &&
      IsRaw(Head.drop_front(2).drop_back()) &&
      bracketed(Pointer.drop_front(Head.size())).size() ==
          Pointer.size() - Head.size())
    return Pointer.drop_front(Head.size() + 1).drop_back();
  return Pointer;
}

/// `Call` starts with the function's name. `Line` is its line in the original.
void wrapCopy(const CopyFunction &Function, TokenRange Call,
              const std::string &File, unsigned Line, EditBuilder &Edits) {
  std::vector<TokenRange> Arguments =
      splitArguments(bracketed(Call.drop_front()));
  // A declaration, or a macro that stands in for the function, has no more than
  // names.
  if (Arguments.size() < 3 ||
      any_of(Arguments, std::mem_fn(&TokenRange::empty)) ||
      any_of(Call, [](const RawToken &Each) {
        return Each.Text == "#" || (Each.Text.starts_with("cudaMemcpy") &&
                                    (Each.Text.ends_with("ToDevice") ||
                                     Each.Text.ends_with("HostToHost")));
      }))
    return;
  auto Wrap = [&](TokenRange Tokens, const Twine &Before, const Twine &After) {
    Edits.wrap({File, Tokens.front().Offset,
                Tokens.back().end() - Tokens.front().Offset},
               ("::floatclean_copies::fc_" + Before).str(), After.str());
  };
  TokenRange Destination = withoutRawCast(Arguments.front());
  // The name must be the same in each version, and so can spell no type.
  std::vector<RawToken> Outer = outsideBrackets(Destination);
  auto Named = find_if(Outer, std::mem_fn(&RawToken::isWord));
  std::string Name =
      formatv("the buffer {0}at {1}:{2}",
              Named == Outer.end() || any_of(Outer,
                                             [](const RawToken &Each) {
                                               return Each.Text == "<";
                                             })
                  ? ""
                  : "'" + Named->Text.str() + "' ",
              displayPath(File), Line);
  Wrap(Call, formatv("done({0}, ", json::Value(validUtf8(Name))),
       (Function.Wait.empty() ? "" : ", ") + Function.Wait + ")");
  Wrap(Destination, "to(", ")");
  SmallVector<StringRef> Roles;
  SplitString(Function.Arguments, Roles);
  for (auto [Role, Argument] : zip(Roles, drop_begin(Arguments)))
    if (Role != "-")
      Wrap(Argument, Role + "(", ")");
}

/// Calls `Visit` with the tokens of each call of `Name`, from the name on.
void forEachCall(TokenRange Tokens, StringRef Name,
                 function_ref<void(TokenRange)> Visit) {
  for (size_t Index = 1; Index + 1 < Tokens.size(); ++Index) {
    const RawToken &Before = Tokens[Index - 1];
    bool IsDeclared = Before.isWord() && !Tokens[Index].StartsLine &&
                      !is_contained({"return", "else", "do"}, Before.Text);
    if (Tokens[Index].Text != Name || Tokens[Index + 1].Text != "(" ||
        IsDeclared || is_contained({".", "->", "::"}, Before.Text))
      continue;
    if (TokenRange Arguments = bracketed(Tokens.drop_front(Index + 1));
        !Arguments.empty())
      Visit(Tokens.slice(Index, Arguments.size() + 1));
  }
}

bool isConstant(const Expression &Tree) {
  return all_of(Tree.Nodes, [](const Node &Each) {
    return Each.IsConstant ||
           (Each.What != Node::Kind::Variable &&
            Each.What != Node::Kind::Fixed &&
            Each.What != Node::Kind::Converted) ||
           Each.IsCast;
  });
}

/// The text that a counter can stand before; unset if it must stay a constant
/// expression, or is shared with uses that must.
Span countableText(const Subject &Code, const Expression &Tree) {
  const LinkedProgram &Program = Code.Program;
  const Scope &Owner = Program.Scopes[Tree.Owner];
  Span Text = Tree.Text ? Tree.Text : Tree.Nodes.back().Text;
  if (!Text || !Code.isTuned(Tree) || !Owner.IsFunction || isConstant(Tree) ||
      !mayProbe(Program, Text.File) || Program.isInMacro(Text) ||
      Program.text(Owner.Head).contains("constexpr"))
    return {};
  return Text;
}

/// The number of the counter of each text.
std::map<Span, unsigned> numberCounters(const Subject &Code) {
  std::map<Span, unsigned> Counters;
  for (const Expression &Tree : Code.Program.Expressions)
    if (Span Text = countableText(Code, Tree))
      Counters.try_emplace(Text, Counters.size());
  return Counters;
}

} // namespace

Workspace recordCopies(const Subject &Code, Workspace Texts) {
  const LinkedProgram &Program = Code.Program;
  EditBuilder Edits;
  for (auto [Id, File] : enumerate(Program.Files)) {
    if (!mayProbe(Program, Id) || Program.Contents[Id].ReadAsC)
      continue;
    const SourceFile &Source = Texts.get(File);
    std::vector<RawToken> Tokens = lexTokens(Source.text());
    for (const CopyFunction &Function : CopyFunctions)
      forEachCall(Tokens, Function.Name, [&](TokenRange Call) {
        wrapCopy(
            Function, Call, File,
            Texts.lineBeforeEdits(File, Source.lineOf(Call.front().Offset)),
            Edits);
      });
  }
  std::string Fields = "#define FLOATCLEAN_FIELDS";
  for (const std::string &Name : std::set<std::string>(
           Program.CopiedFields.begin(), Program.CopiedFields.end()))
    if (!Program.MacroNames.contains(Name))
      Fields += " FLOATCLEAN_FIELD(" + Name + ")";
  return withProbe(std::move(Texts), Edits, "floatclean_copies.h", Fields);
}

Workspace countComputations(const Subject &Code) {
  const LinkedProgram &Program = Code.Program;
  std::map<Span, unsigned> Counters = numberCounters(Code);
  EditBuilder Edits;
  for (auto [Text, Id] : Counters)
    Edits.wrap(Program.rangeOf(Text), formatv("(floatclean_count({0}), ", Id),
               ")");
  for (auto [Id, File] : enumerate(Program.Files))
    if (mayProbe(Program, Id))
      forEachCall(lexTokens(Program.Texts.get(File).text()), "cudaDeviceReset",
                  [&](TokenRange Call) {
                    Edits.wrap({File, Call.front().Offset,
                                Call.back().end() - Call.front().Offset},
                               "(floatclean_before_reset(), ", ")");
                  });
  return withProbe(
      Code.original(), Edits, "floatclean_counts.h",
      formatv(
          "#define FLOATCLEAN_COUNTERS {0}\n#define FLOATCLEAN_COUNTS_HOST {1}",
          Counters.size() + 1, int(Code.Options.TunesHost)));
}

Profile readCounts(const Subject &Code, StringRef Written) {
  const LinkedProgram &Program = Code.Program;
  std::map<Span, unsigned> Counters = numberCounters(Code);
  std::vector<double> Totals(Counters.size());
  for (StringRef Line : split(Written, '\n')) {
    uint64_t Id = 0, Count = 0;
    if (to_integer(Line.split(' ').first, Id) &&
        to_integer(Line.split(' ').second.split(' ').first, Count) &&
        Id < Totals.size())
      Totals[Id] += static_cast<double>(Count);
  }
  if (all_of(Totals, [](double Total) { return Total == 0; }))
    return {};

  // A computation without a counter is taken to run as often as its neighbour.
  std::map<ScopeId, std::map<Span, double>> ByFunction;
  for (const Expression &Tree : Program.Expressions)
    if (Span Text = countableText(Code, Tree))
      ByFunction[Tree.Owner][Tree.Nodes.back().Place] = Totals[Counters[Text]];
  std::vector<double> Counts;
  for (const Expression &Tree : Program.Expressions) {
    const std::map<Span, double> &Known = ByFunction[Tree.Owner];
    auto Next = Known.lower_bound(Tree.Nodes.back().Place);
    if (Span Text = countableText(Code, Tree))
      Counts.push_back(Totals[Counters[Text]]);
    else if (Known.empty())
      Counts.push_back(1);
    else
      Counts.push_back((Next == Known.end() ? std::prev(Next) : Next)->second);
  }
  return {std::move(Counts), Written.contains("device")};
}

Workspace wreckArithmetic(const Subject &Code, ArrayRef<GroupId> Groups,
                          double Damage) {
  const LinkedProgram &Program = Code.Program;
  std::set<GroupId> Wrecked(Groups.begin(), Groups.end());
  auto IsWrecked = [&](SlotId Id) {
    return any_of(Code.sourcesOf(Id),
                  [&](GroupId Source) { return Wrecked.contains(Source); });
  };
  EditBuilder Edits;
  for (const Expression &Tree : Program.Expressions) {
    const Node &Root = Tree.Nodes.back();
    bool Computes =
        Tree.Update != Operator::None || Root.What == Node::Kind::Operation ||
        Root.What == Node::Kind::MathCall || Root.What == Node::Kind::Choice;
    bool YieldsNumber = Tree.Into != Expression::Sink::Integer &&
                        Tree.Into != Expression::Sink::Comparison;
    if (!Tree.Text || !Program.Contents[Tree.Text.File].IsSelected ||
        !Code.isTuned(Tree) || !Computes || !YieldsNumber || Root.Varies ||
        (Tree.Target ? !IsWrecked(Tree.Target)
                     : none_of(Tree.Nodes, [&](const Node &Each) {
                         return IsWrecked(Each.Type);
                       })))
      continue;
    // Equal factors would cancel in a quotient.
    double Factor =
        1 + (Damage * (0.5 + ((Tree.Text.Offset * 37 % 101) / 101.0)));
    Edits.wrap(Program.rangeOf(Tree.Text), "((",
               formatv(") * {0:f12})", Factor));
  }
  Workspace Texts = Code.original();
  cantFail(Texts.apply(Edits.edits()));
  return Texts;
}

} // namespace floatclean::tune
