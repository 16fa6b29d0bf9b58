// Writes the edits that make one region compute in one spelling of float.
//
//   Before:  y = pow(x, 2) * M_PI + sqrt(n) * 0.1;
//   After:   y = (x * x) * float(M_PI) + sqrt(float(n)) * 0.1f;

#ifndef FLOATCLEAN_LIB_ANALYSIS_FP64_FIX_NARROWER_H
#define FLOATCLEAN_LIB_ANALYSIS_FP64_FIX_NARROWER_H

#include "Spellings.h"
#include "Trial/Trial.h"
#include "floatclean/Syntax/SourceText.h"

namespace floatclean::fp64 {

/// Which stable forms a fix writes, in the order of preference.
enum class Forms { All, AlwaysBetter, None };

struct Narrowed {
  /// With the hazards of its text, and none of its numbers.
  Fix Edits;
  Change Numbers;
  /// The constants that differ if the fix's casts give way to suffixes.
  llvm::DenseMap<const Value *, double> WithoutCasts;
};

/// Narrower.cpp has the casts and suffixes, and NarrowerCalls.cpp the calls
/// that are written anew.
class Narrower {
public:
  Narrower(const Region &TheRegion, const Spelling &Type, Forms Wanted,
           const FunctionScope &Scope, const CodegenMode &Mode)
      : TheRegion(TheRegion), Type(Type), Wanted(Wanted), Scope(Scope),
        AST(Scope.Function.Decl->getASTContext()), Mode(Mode) {
    Result = Type.Start;
  }
  /// An error says why there is no fix.
  llvm::Expected<Narrowed> run();

private:
  void warn(Hazard::Kind What, const llvm::Twine &Message);

  /// The first reason stands.
  void fail(const llvm::Twine &Reason);
  std::string typeName() const;

  /// Adds the edits that `Write` gives for the text of `Tokens`, which may lie
  /// in a macro. The fix fails if they have no text.
  void
  edit(clang::SourceRange Tokens,
       llvm::function_ref<llvm::SmallVector<Edit, 2>(const TextSpan &)> Write);

  /// Whether an argument of a math function must be cast: an integer would
  /// still select the double overload, and what is float here may be half in
  /// another reading.
  bool needsCast(const clang::Expr &Data, bool IsRepeated = false) const;

  /// `User` is the operation that takes `Node`; null at a sink.
  void narrow(const Value &Node, const Value *User);
  llvm::SmallVector<Edit, 2> castOf(const clang::Expr &Node,
                                    const TextSpan &Span);

  /// Makes one expression a float, by a suffix or else by a cast.
  void convert(const clang::Expr &Node);

  /// `1.0f / 16.0f` where that is the same float as `float(1.0 / 16.0)`.
  void narrowConstant(const Value &Constant);

  /// Unset unless `Node` is written as a literal, or as a negated one.
  std::optional<Edit> suffixOf(const clang::Expr &Node,
                               const TextSpan &Span) const;
  /// OpenCL has only overloads, and no `sqrtf`.
  llvm::StringRef floatNameOf(const MathFunction &Math) const;
  void narrowCall(const Value &Node, const Value *User);

  /// The text of `Whole`, if it can be written anew from that of `Parts`.
  std::optional<TextSpan>
  spanToReplace(const Value &Whole, llvm::ArrayRef<const Value *> Parts) const;

  /// The narrowed text of an argument of a call that is replaced. Its edits go
  /// into this copy and not into the file.
  std::string copyOf(const Value &Part, const Value &Call, bool IsFactor,
                     bool IsCast);

  /// `pow(x, 2)` as `x * x`. Returns false if the call has to stay a call.
  bool writeAsProduct(const Value &Power, const Value *User);

  /// Whether a product in place of the call needs no parentheses.
  bool standsAlone(const Value &Call, const Value *User,
                   const TextSpan &Span) const;
  std::string writeArgument(const StableForm &Form,
                            const StableForm::Product &Argument);

  /// `exp(x) - 1` as `expm1f(x)`. Returns false if `Whole` keeps its form. A
  /// double build would get other digits, so this is for plain float alone.
  bool writeStableForm(const Value &Whole);

  /// Changes `double t` to `float t`. A parameter is cast at each use instead.
  void retype(const Local &Variable);

  const Region &TheRegion;
  const Spelling &Type;
  const Forms Wanted;
  const FunctionScope &Scope;
  const clang::ASTContext &AST;
  const CodegenMode &Mode;
  Narrowed Out;
  Fix &Result = Out.Edits;
  std::string Failure;
  llvm::SmallPtrSet<const Value *, 16> Done;
  /// The values whose text is copied elsewhere, and whether as a factor.
  llvm::SmallDenseMap<const Value *, bool> Copied;
};

} // namespace floatclean::fp64

#endif
