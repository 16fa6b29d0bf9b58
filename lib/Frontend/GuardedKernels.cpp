#include "GuardedKernels.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

using namespace llvm;

namespace floatclean {
namespace {

bool isDoubleLiteral(const RawToken &Token) {
  return Token.isFloatingLiteral() && !isAlpha(Token.Text.back());
}

class KernelFinder {
public:
  KernelFinder(ArrayRef<SkippedText> Skipped,
               function_ref<DeviceWord(StringRef)> MeaningOf)
      : Skipped(Skipped), MeaningOf(MeaningOf) {}

  std::vector<GuardedKernel> run(ArrayRef<RawLine> Lines) {
    for (auto [Index, Line] : enumerate(Lines)) {
      if (Line.Tokens.front().Text == "#")
        readDirective(Line, Index);
      else
        for (const RawToken &Token : Line.Tokens)
          readCode(Token);
    }
    if (Found.empty() && FirstFunction && !HasActiveCode)
      return {*FirstFunction};
    DenseSet<size_t> Named(
        from_range, map_range(Found, std::mem_fn(&GuardedKernel::Guard)));
    copy_if(
        Branches, std::back_inserter(Found),
        [&](const GuardedKernel &Each) { return !Named.contains(Each.Guard); });
    sort(Found, [](const GuardedKernel &A, const GuardedKernel &B) {
      return A.Offset < B.Offset;
    });
    return std::move(Found);
  }

private:
  struct Conditional {
    /// The line of the current branch.
    size_t Branch;
    /// The depth of braces at the `#if`, from which each branch starts.
    int Braces;
  };
  struct Skip {
    size_t Depth;
    /// The branch that was taken before it, if any.
    std::optional<size_t> Taken;
    size_t Tokens = 0;
  };
  /// An active kernel's body.
  struct Body {
    int Braces;
    size_t Tokens = 0, LongestSkip = 0;
    GuardedKernel Longest;
  };

  void readDirective(const RawLine &Line, size_t Index) {
    StringRef Directive = Line.directive();
    std::optional<size_t> Before;
    if (Line.depthChange() > 0) {
      Open.push_back({Index, Braces});
    } else if (Directive.starts_with("el") && !Open.empty()) {
      Before = std::exchange(Open.back().Branch, Index);
      Braces = Open.back().Braces;
    } else if (Line.depthChange() < 0 && !Open.empty()) {
      Open.pop_back();
    } else if (Directive == "define" && Line.Tokens.size() > 3 && Current) {
      DeviceWord &Meaning = InactiveMacros[Line.Tokens[2].Text];
      for (const RawToken &Token : drop_begin(Line.Tokens, 3))
        Meaning = std::max(Meaning, meaningOf(Token));
    }

    while (!Skipped.empty() && Skipped.front().End <= Line.End) {
      Skipped = Skipped.drop_front();
      Current.reset();
    }
    if (Current && Open.size() < Current->Depth)
      Current.reset();
    if (!Current && !Skipped.empty() && !Open.empty() &&
        Skipped.front().Begin < Line.End)
      Current = Skip{Open.size(), Before};
  }

  DeviceWord meaningOf(const RawToken &Token) const {
    if (!Token.isWord())
      return DeviceWord::None;
    return std::max(MeaningOf(Token.Text),
                    Current ? InactiveMacros.lookup(Token.Text)
                            : DeviceWord::None);
  }

  GuardedKernel skippedAt(const RawToken &Token) const {
    return {Token.Offset,
            Current->Taken.value_or(Open[Current->Depth - 1].Branch),
            !Current->Taken};
  }

  void readCode(const RawToken &Token) {
    if (Kernel)
      measure(Token);
    if (Current && Braces > 0 && isDoubleLiteral(Token) &&
        WithLiteral.insert(Open.back().Branch).second) {
      Branches.push_back(skippedAt(Token));
      Branches.back().IsBranch = true;
    }
    DeviceWord Meaning = meaningOf(Token);
    if (Meaning == DeviceWord::Function && AfterCaptures)
      Meaning = DeviceWord::Kernel;
    AfterCaptures = (Token.Text == "]" && Previous != "]") ||
                    (AfterCaptures && Token.Text == "__host__");
    if (Meaning > Head) {
      Head = Meaning;
      SkippedHead = Current ? std::optional(skippedAt(Token)) : std::nullopt;
    }
    if (Head == DeviceWord::Definition ||
        (Token.Text == "{" && Previous != "="))
      define();
    if (Token.Text == "{" || Token.Text == ";")
      Head = DeviceWord::None;
    Braces += (Token.Text == "{") - (Token.Text == "}");
    if (Kernel && Braces <= Kernel->Braces)
      closeKernel();
    Previous = Token.Text;
  }

  void define() {
    DeviceWord Kind = std::exchange(Head, DeviceWord::None);
    if (Kind == DeviceWord::None)
      return;
    // Several heads may share one body.
    if (!Current) {
      HasActiveCode = true;
      if (Kind == DeviceWord::Kernel && !Kernel)
        Kernel = Body{Braces};
    } else if (SkippedHead && Kind == DeviceWord::Function) {
      FirstFunction = FirstFunction.value_or(*SkippedHead);
    } else if (SkippedHead && !Kernel) {
      Found.push_back(*SkippedHead);
    }
  }

  void measure(const RawToken &Token) {
    ++Kernel->Tokens;
    if (!Current)
      return;
    if (!Current->Tokens++)
      StartOfSkip = skippedAt(Token);
    if (Current->Tokens > Kernel->LongestSkip) {
      Kernel->LongestSkip = Current->Tokens;
      Kernel->Longest = StartOfSkip;
    }
  }

  void closeKernel() {
    if (Kernel->LongestSkip * 4 > Kernel->Tokens * 3)
      Found.push_back(Kernel->Longest);
    Kernel.reset();
  }

  ArrayRef<SkippedText> Skipped;
  function_ref<DeviceWord(StringRef)> MeaningOf;
  StringMap<DeviceWord> InactiveMacros;
  std::vector<Conditional> Open;
  std::optional<Skip> Current;
  int Braces = 0;
  StringRef Previous;
  bool AfterCaptures = false;
  /// What the declaration that is being read has said so far, and where.
  DeviceWord Head = DeviceWord::None;
  std::optional<GuardedKernel> SkippedHead;
  std::optional<Body> Kernel;
  GuardedKernel StartOfSkip;

  bool HasActiveCode = false;
  std::optional<GuardedKernel> FirstFunction;
  std::vector<GuardedKernel> Found, Branches;
  /// The lines of the branches that are in `Branches`.
  DenseSet<size_t> WithLiteral;
};

} // namespace

std::vector<GuardedKernel>
findGuardedKernels(ArrayRef<RawLine> Lines, ArrayRef<SkippedText> Skipped,
                   function_ref<DeviceWord(StringRef)> MeaningOf) {
  return KernelFinder(Skipped, MeaningOf).run(Lines);
}

std::vector<Switch> switchesFor(const RawLine &Guard, bool Wanted) {
  std::vector<Switch> Terms;
  StringRef Joint;
  bool Negated = Guard.directive().ends_with("ndef");
  StringRef Previous;
  for (const RawToken &Token : Guard.Tokens) {
    StringRef Text = Token.Text;
    if (&Token - Guard.Tokens.data() < 2)
      continue;
    if (Text == "!")
      Negated = !Negated;
    else if ((Text == "&&" || Text == "||") && (Joint.empty() || Joint == Text))
      Joint = Text;
    else if (Token.isWord() && Text != "defined")
      Terms.push_back({Text, Wanted != std::exchange(Negated, false)});
    // Parentheses matter after `!` and after the name of a macro.
    else if (Text == "("
                 ? !is_contained({"", "defined", "(", "&&", "||"}, Previous)
                 : Text != ")" && Text != "defined")
      return {};
    Previous = Text;
  }
  // One is enough, and the compiler's own macros are not for the user to set.
  if (Terms.size() > 1 && (Joint == "||") == Wanted) {
    auto Own = find_if(Terms, [](const Switch &Each) {
      return !Each.Macro.starts_with("__");
    });
    return {Own == Terms.end() ? Terms.front() : *Own};
  }
  return Terms;
}

} // namespace floatclean
