// Holds the facts of one reading while they grow, and gives each declaration
// its slot. In `double *p; auto q = p;` the slot of `p` is spelled by the token
// `double`, that of `q` is deduced, and the initialiser ties the two.
//
// Slot 0 means "has no slot". Whatever records a fact ignores it, so a caller
// need not test for it.

#ifndef FLOATCLEAN_LIB_ANALYSIS_TYPEFLOW_SLOTTABLE_H
#define FLOATCLEAN_LIB_ANALYSIS_TYPEFLOW_SLOTTABLE_H

#include "SpanFinder.h"
#include "TypeShapes.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringMap.h"

namespace floatclean::typeflow {

class SlotTable {
public:
  SlotTable(clang::ASTContext &AST, clang::Preprocessor &PP,
            const ReadingOptions &Options);

  clang::ASTContext &AST;
  const ReadingOptions &Options;
  Facts Result;
  SpanFinder Text;
  TypeShapes Shapes;
  /// The declaration whose code is being read.
  const clang::Decl *Context = nullptr;
  /// `readObject`, for an expression inside a type or a `sizeof`. It is a
  /// callback so that types and sizes do not depend on the readers above them.
  std::function<SlotId(const clang::Expr &)> ReadExpression;
  /// Variables in the head of a `for`, where a declaration cannot be split.
  llvm::DenseSet<const clang::Decl *> LoopVariables;
  /// The functions of the project's own stand-in for MPI, and their helpers.
  llvm::DenseSet<const clang::Decl *> MpiStub;
  /// The types whose precision the current function or global variable tests.
  llvm::SmallVector<SlotId> TestedTypes;

  // Making slots. A `get` makes its slot on first use.

  SlotId addSlot(Slot::Kind What = Slot::Kind::Deduced);
  /// A slot that must keep its type.
  SlotId addPinnedSlot(clang::SourceLocation Where, Concern Why,
                       const llvm::Twine &Reason);
  /// The slot that all units know under `Name`.
  SlotId getSymbolSlot(const llvm::Twine &Name,
                       Slot::Kind What = Slot::Kind::Deduced);
  SlotId getSpelledSlot(Slot::Kind What, Span Where, SlotId Related = 0);
  /// For a function, the slot of its result.
  SlotId getSlot(const clang::NamedDecl &Declared);
  /// The slot that all instantiations of the template around it share.
  SlotId getTemplateSlot(const clang::Decl &Declared);
  /// The slot of a function's `extern __shared__` memory, which its launches
  /// size.
  SlotId getDynamicSharedSlot(const clang::FunctionDecl &Function);

  // Recording facts.

  /// Makes both change together. Returns whichever of the two is set.
  SlotId tie(SlotId First, SlotId Second);
  /// Ties the result and all parameters together, and returns one of them.
  SlotId tieSignature(const clang::FunctionDecl &Function);
  /// Makes a slot keep its type, unless some unit defines `UnlessDefined`.
  void pin(SlotId Kept, clang::SourceLocation Where, Concern Why,
           const llvm::Twine &Reason, llvm::StringRef UnlessDefined = {});
  /// Pins what meets `Declared`, whose definition may be in a binary library.
  void pinUnlessDefined(SlotId Kept, clang::SourceLocation Where,
                        const clang::NamedDecl &Declared,
                        llvm::StringRef Symbol);
  /// Rules out double-single, and still allows float and double.
  void pinForClass(SlotId Kept, clang::SourceLocation Where,
                   const llvm::Twine &Reason);
  void pinTime(SlotId Kept, clang::SourceLocation Where);
  /// Pins each type that is spelled by a slot from `First` on.
  void pinTypesSince(SlotId First, clang::SourceLocation Where, Concern Why,
                     const llvm::Twine &Reason);
  void addRemark(SlotId Subject, clang::SourceLocation Where,
                 const llvm::Twine &Message, bool Once = false);
  /// Records a declaration under its name, if its type is written out.
  void addDeclaration(const clang::NamedDecl &Declared, SlotId Type);
  void addInstance(SlotId Generic, SlotId Use, SlotId Call = 0);
  /// Records that `Use` is the slot of one use of the template around
  /// `Declared`. `Call` is as in `Instance`.
  void instantiate(const clang::Decl &Declared, SlotId Use,
                   clang::SourceLocation Where, SlotId Call = 0);

  /// To be asked at each call that `CallRule` is about, and at no other: a tree
  /// without one is read only once.
  bool followsBuiltInCall() {
    SawBuiltInCall = true;
    return Options.Calls == CallRule::Follow;
  }
  bool callRuleMatters() const { return SawBuiltInCall; }

  /// The innermost function or class that is, or holds, `Declared`.
  ScopeId getScope(const clang::Decl *Declared);
  bool isOnDevice() { return Result.Scopes[getScope(Context)].OnDevice; }
  bool isWritten(SlotId Id) const { return Result.Slots[Id].isWritten(); }
  /// Equal for all declarations of one thing, in every unit.
  std::string symbolOf(const clang::NamedDecl &Declared);
  /// Whether a migration cannot change the declaration.
  bool isLibrary(const clang::Decl &Declared);

private:
  SlotId add(Slot New);
  void describeFunction(const clang::FunctionDecl &Function, Scope &New);
  SlotId readWrittenType(const clang::NamedDecl &Declared);
  SlotId getDeclaratorSlot(const clang::DeclaratorDecl &Declared);
  std::string redeclarationSymbolOf(const clang::NamedDecl &Declared);

  llvm::DenseSet<const clang::FunctionDecl *> DeviceFunctions;
  llvm::DenseMap<const clang::Decl *, SlotId> DeclSlots;
  llvm::DenseMap<const clang::Decl *, ScopeId> Scopes;
  llvm::StringMap<SlotId> Symbols;
  std::map<Span, SlotId> Spelled;
  bool SawBuiltInCall = false;
};

} // namespace floatclean::typeflow

#endif
