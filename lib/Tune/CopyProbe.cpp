#include "ProbeEdits.h"
#include "Probes.h"
#include "floatclean/Support/Paths.h"
#include "floatclean/Support/Wording.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

using namespace llvm;

namespace floatclean::tune {
namespace {

using typeflow::LinkedProgram;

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

} // namespace floatclean::tune
