#include "HostScan.h"
#include "floatclean/Project/FileKind.h"
#include "floatclean/Project/FlagReader.h"
#include "floatclean/Support/RawTokens.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace floatclean {
namespace {

bool isString(const RawToken &Token) {
  // Python's strings in single quotes are character constants to C++.
  return clang::tok::isStringLiteral(Token.Kind) ||
         Token.Kind == clang::tok::char_constant;
}

/// Escapes other than `\"` only part the words.
std::string contentOf(StringRef Literal) {
  size_t Quote = Literal.find_first_of("\"'");
  if (Literal.take_front(Quote).ends_with("R"))
    return Literal.split('(').second.rsplit(')').first.str();
  StringRef Inner = Literal.drop_front(Quote + 1).drop_back();
  std::string Text;
  while (!Inner.empty()) {
    bool IsEscape = Inner.consume_front("\\");
    if (!Inner.empty())
      Text += IsEscape && Inner.front() != '"' ? ' ' : Inner.front();
    Inner = Inner.substr(1);
  }
  return Text;
}

/// `N=%zu` becomes `N=%`, and `X=%.3ff` becomes `X=%.1f`. Unset if the value is
/// text that is only known at run time.
std::optional<std::string> withoutFormats(StringRef Macro) {
  auto [Name, Value] = Macro.split('=');
  if (Name.empty() ||
      !all_of(Name, [](char C) { return isAlnum(C) || C == '_'; }))
    return Macro.contains('%') || Name.empty() ? std::nullopt
                                               : std::optional(Macro.str());
  if (Value.starts_with("{") || (Value.empty() && Macro.contains('=')))
    return (Name + "=" + RunTimeNumber).str();
  std::string Result = Macro.drop_back(Value.size()).str();
  while (Value.contains('%')) {
    auto [Before, Format] = Value.split('%');
    Format = Format.ltrim("#-+0123456789.*lzh");
    if (Format.empty() || !StringRef("diufFeEgG").contains(Format.front()))
      return std::nullopt;
    bool IsWhole = StringRef("diu").contains(Format.front());
    Result += (Before + RunTimeNumber + (IsWhole ? "" : ".1")).str();
    Value = Format.drop_front();
  }
  return Result + Value.str();
}

/// Folders are left out: they are relative to where the program runs, and the
/// search for headers finds them anyway.
std::vector<std::string> optionsIn(StringRef Text) {
  std::vector<std::string> Options;
  if (!Text.ltrim().starts_with("-") && !Text.ltrim().starts_with("%s"))
    return Options;
  bool AwaitsMacro = false;
  for (StringRef Word : splitWords(Text)) {
    if (std::exchange(AwaitsMacro, Word == "-D") || Word.consume_front("-D")) {
      if (std::optional<std::string> Macro = withoutFormats(Word))
        Options.push_back("-D" + *Macro);
    } else if (Word.starts_with("-cl-") && !Word.contains('%') &&
               !Word.ends_with("=")) {
      Options.push_back(Word.str());
    }
  }
  return Options;
}

class HostScanner {
public:
  HostScan run(StringRef Text) {
    for (const RawLine &Line : lexLines(Text)) {
      if (Line.directive() == "include" && noteInclude(Line))
        continue;
      InJoinedFiles &= !Line.mentions(";") && !Line.mentions("}");
      // An include guard is not told apart; it only adds a build to try.
      OpenIfs += Line.depthChange();
      for (const RawToken &Token : Line.Tokens)
        readToken(Token, /*IsCode=*/Line.directive().empty());
    }
    endString();
    return std::move(Result);
  }

private:
  bool noteInclude(const RawLine &Line) {
    if (!isString(Line.Tokens.back()))
      return false;
    std::string Name = contentOf(Line.Tokens.back().Text);
    if (fileKind(Name) != FileKind::OpenClSource)
      return false;
    if (!std::exchange(InJoinedFiles, true))
      Result.Joined.emplace_back();
    Result.Named.insert(sys::path::filename(Name).str());
    Result.Joined.back().push_back(std::move(Name));
    return true;
  }

  void readToken(const RawToken &Token, bool IsCode) {
    if (isString(Token)) {
      String += contentOf(Token.Text);
      return;
    }
    endString();
    if (!IsCode)
      return;
    StringRef Text = Token.Text;
    if (is_contained({"if", "else", "switch", "?"}, Text)) {
      InBranch = true;
    } else if (Text == "{") {
      Blocks.push_back(std::exchange(InBranch, false) || isInBranchBlock());
    } else if (Text == "}" && !Blocks.empty()) {
      Blocks.pop_back();
    } else if (Text == ";") {
      InBranch = Prints = false;
    } else if (is_contained(
                   {"puts", "fputs", "printf", "fprintf", "cout", "cerr"},
                   Text)) {
      Prints = true;
    }
  }

  bool isInBranchBlock() const { return !Blocks.empty() && Blocks.back(); }

  void endString() {
    if (String.empty())
      return;
    std::string Text = std::exchange(String, {});
    if (fileKind(Text) == FileKind::OpenClSource)
      Result.Named.insert(sys::path::filename(Text).str());
    else if (std::vector<std::string> Words = optionsIn(Text); !Words.empty())
      Result.Options.push_back({std::move(Words), InBranch ||
                                                      isInBranchBlock() ||
                                                      OpenIfs > 0 || Prints});
  }

  HostScan Result;
  /// The adjacent string literals that are being read.
  std::string String;
  /// For each open brace, whether it is in a branch.
  std::vector<bool> Blocks;
  /// Whether the statement so far has a condition.
  bool InBranch = false;
  /// Whether it prints, as a help text does, so its options may never be used.
  bool Prints = false;
  bool InJoinedFiles = false;
  int OpenIfs = 0;
};

} // namespace

bool HostScan::joins(StringRef Name) const {
  return any_of(Joined, [&](ArrayRef<std::string> Run) {
    return Run.size() > 1 && any_of(Run, [&](StringRef File) {
             return sys::path::filename(File) == Name;
           });
  });
}

HostScan scanHost(StringRef Text) { return HostScanner().run(Text); }

} // namespace floatclean
