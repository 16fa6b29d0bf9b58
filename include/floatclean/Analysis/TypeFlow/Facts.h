// What one syntax tree says about the floating-point types that must change
// together. "Source" is the precision that is being migrated.
//
// Every declaration and expression whose type holds the source precision has
// one slot, which either changes or is kept. Pointers, references and sizes tie
// slots into groups; scalar values only flow, since they can be converted.
//
//   void cool(double *t, double k);     slots  t, k, heat, rate
//   double heat[8], rate;               tie    t with heat
//   cool(heat, 2 * rate);               flow   the expression 2 * rate into k
//
// The facts are plain data. Migrate/LinkedProgram.h merges those of all jobs.

#ifndef FLOATCLEAN_ANALYSIS_TYPEFLOW_FACTS_H
#define FLOATCLEAN_ANALYSIS_TYPEFLOW_FACTS_H

#include "floatclean/Analysis/TypeFlow/Concern.h"
#include "floatclean/Support/Serialize.h"
#include "llvm/ADT/Twine.h"

namespace floatclean::typeflow {

enum class Precision { Float, Double };

inline llvm::StringRef keywordOf(Precision Width) {
  return Width == Precision::Float ? "float" : "double";
}

inline Precision otherThan(Precision Width) {
  return Width == Precision::Float ? Precision::Double : Precision::Float;
}

/// How to read a call that exists for float and double but not for
/// double-single, such as `tgamma(x)`, `cublasDscal(...)` or a pair of
/// overloads. The two rules give trees of different shapes, so each has its own
/// facts.
enum class CallRule {
  /// The call changes with its arguments, and rules out double-single for them.
  Follow,
  /// The call stays as it is, and the values that it takes are converted.
  Convert
};

/// Indices into the tables of `Facts`, whose entry 0 stands for none.
using SlotId = unsigned;
using ScopeId = unsigned;

/// Some bytes of one of `Facts::Files`. False if it is in none.
struct Span {
  unsigned File = 0;
  unsigned Offset = 0;
  unsigned Length = 0;

  unsigned end() const { return Offset + Length; }
  bool contains(Span Inner) const {
    return File == Inner.File && Offset <= Inner.Offset && Inner.end() <= end();
  }
  explicit operator bool() const { return File != 0; }
  auto operator<=>(const Span &) const = default;
};

/// A function or a class.
struct Scope {
  std::string Name;
  /// Equal for all declarations of one function, in every unit.
  std::string Symbol;
  /// Equal for functions that differ only in float against double.
  std::string Overload;
  /// The template parameter that is the source precision here, if every
  /// instantiation makes it a floating type.
  std::string TypeParameter;
  /// The type arguments of this instantiation and of those around it.
  std::string TypeArguments;
  /// From the start of the declaration to its name.
  Span Head;
  ScopeId Parent = 0;
  bool IsFunction = false;
  bool OnDevice = false;
  bool HasBody = false;
  /// A template as written. Its instantiations, if any, replace it.
  bool IsPattern = false;
  /// An overload or specialisation that also exists for the other precision.
  bool HasTwin = false;

  /// A class, or a function with its body, that is no template as written.
  bool isConcreteDefinition() const {
    return !IsPattern && (HasBody || !IsFunction);
  }
};

/// One occurrence of a type that can change.
struct Slot {
  enum class Kind {
    /// Nothing spells it: `auto`, `void *`, a deduced template argument.
    Deduced,
    /// `double`, `double2`, `cuDoubleComplex`.
    Type,
    /// A use of the typedef or macro `Related`.
    AliasUse,
    /// The comma in `double a, b`, whose type is `Related`.
    Declarator,
    /// A function or enumerator that spells the precision.
    Name,
    /// The integer type that holds a number's bits for `atomicCAS`.
    Bits,
    /// An integer that may hold a number of bytes. It has no type to change.
    Size
  };
  Kind What = Kind::Deduced;
  /// The text to edit; unset if there is none.
  Span Where;
  /// Slots with the same symbol, or spelled at the same place, are one.
  std::string Symbol;
  ScopeId Owner = 0;
  SlotId Related = 0;
  /// For a declarator: the specifiers that it shares with the first.
  Span Specifiers;
  /// Raw memory that outlives a call, as in a `void *` field. What one call
  /// puts there another may take out, so the calls are not independent.
  bool IsStored = false;

  bool isWritten() const {
    return What == Kind::Type || What == Kind::AliasUse ||
           What == Kind::Declarator;
  }
};

// These size slots stand for the sizes that would not follow a change of type.

/// The width of the source precision as a number, as in `n * 8`.
inline constexpr llvm::StringRef LiteralSizeSymbol = "size:literal";
/// That number on its own, as in `width = 8`. It may also be a count.
inline constexpr llvm::StringRef BareWidthSymbol = "size:width";
/// The `sizeof` of another kind of number.
inline constexpr llvm::StringRef NumberSizeSymbol = "size:number";
/// The `sizeof` of a struct or a pointer.
inline constexpr llvm::StringRef StructSizeSymbol = "size:struct";

/// Whether it is the symbol of the size slot of a function's parameter.
inline bool isParameterSize(llvm::StringRef Symbol) {
  return Symbol.starts_with("size-parameter:");
}

/// The symbol of the slot that all instantiations of a template share.
inline std::string templateSymbol(llvm::StringRef Name,
                                  llvm::StringRef QualifiedName) {
  return ("template:" + Name + "@" + QualifiedName).str();
}

/// The unqualified name in such a symbol; empty for any other.
inline llvm::StringRef templateNameIn(llvm::StringRef Symbol) {
  return Symbol.consume_front("template:") ? Symbol.split('@').first : "";
}

/// A variable, field, alias or function's result whose type is spelled out.
struct Declaration {
  SlotId Type = 0;
  std::string Name;
  Span Where;
  ScopeId Owner = 0;
  /// Declared `__device__`, `__constant__` or `__shared__`.
  bool OnDevice = false;
  /// A typedef or a macro.
  bool IsAlias = false;
  /// It holds or points to many numbers.
  bool IsArray = false;
};

struct Link {
  SlotId From = 0;
  SlotId To = 0;
};

/// One use of a template, or of a parameter or result that takes any type, as
/// `void *`, `char *` and `MPI_Datatype` do. Uses stay independent unless the
/// body ties `Generic` to a written type.
struct Instance {
  SlotId Generic = 0;
  SlotId Use = 0;
  /// Equal for the arguments of one call, which are tied if their parameters
  /// are. The template argument of such a call has it too.
  SlotId Call = 0;
};

/// A type that raw memory is given, or that it came from.
struct View {
  enum class Content {
    /// Nothing but numbers of the source precision.
    Numbers,
    /// A struct that holds such numbers among other things.
    Mixed,
    Other
  };
  enum class Kind {
    /// The memory is cast to the type, or copied to or from it.
    Cast,
    /// The memory is an object of the type.
    Origin,
    /// The `sizeof` of the type measures it.
    Measure
  };
  SlotId Memory = 0;
  Span Where;
  Kind How = Kind::Cast;
  Content Holds = Content::Numbers;
  /// Empty for the source precision itself.
  std::string Type;
  /// The slots that decide a struct's layout.
  std::vector<SlotId> Fields;
  /// For an origin, all that can be reached through the struct's pointers too.
  std::vector<SlotId> Reachable;
};

/// A number that is added to again and again.
struct Sum {
  enum class Kind {
    /// A variable or a field.
    Scalar,
    /// Memory that is there only for the sum.
    Cell,
    /// An element that the data selects, as in a histogram.
    Bin,
    /// An element of what may be a large array.
    Element
  };
  SlotId Total = 0;
  Span Where;
  Kind What = Kind::Scalar;
};

/// An array that device code is given.
struct KernelArray {
  SlotId Type = 0;
  std::string Name;
};

/// A line to add after `After` if `Subject` changes.
struct Addition {
  SlotId Subject = 0;
  Span After;
  std::string Line;
};

/// A use of a variable.
struct Mention {
  SlotId Named = 0;
  Span Where;
};

/// A slot that must keep its type.
struct Pin {
  SlotId Kept = 0;
  Span Where;
  Concern Why = Concern::Language;
  std::string Reason;
  /// The pin is void if the project defines this symbol. For an exported
  /// function it is the function's name, and a call makes it void.
  std::string UnlessDefined;
};

/// The symbol that a unit defines if it calls, or takes the address of, a
/// function with C linkage.
inline std::string calledSymbol(llvm::StringRef Function) {
  return ("called:" + Function).str();
}

/// Something for the review list, if `Subject` changes.
struct Remark {
  SlotId Subject = 0;
  Span Where;
  Concern Why = Concern::Behaviour;
  std::string Text;
  /// It is about the whole program, so only its first place is listed.
  bool Once = false;
};

/// A place where a slot's objects are handled as bytes.
struct ByteAccess {
  enum class Kind {
    /// `Size` gives the number of bytes.
    Sized,
    /// The same for objects that do not consist of the source precision alone.
    /// `Data` is one of their fields that has it, or 0.
    SizedOther,
    /// `Where` is the name of an fread or fwrite that could convert.
    Read,
    Write,
    /// `Where` is the two arguments of a stream's `write`.
    StreamWrite,
    /// `Where` is a conversion in the format of the function `Callee`.
    Scan
  };
  Kind What = Kind::Sized;
  SlotId Data = 0;
  SlotId Size = 0;
  Span Where;
  Span Callee;
  /// `Size` may be a number of elements, as beside a type tag.
  bool MayCountElements = false;
  /// It cannot be right unless a `sizeof` reaches `Size`.
  bool NeedsSizeof = false;
  /// For a transfer, the function that it is in.
  ScopeId Owner = 0;
  /// The one argument that gives the bytes, if the memory holds plain numbers
  /// and the size comes from a variable. It can be scaled to another type.
  Span Bytes;
  /// The place does not show what the memory holds.
  bool IsRaw = false;
  /// As `View::Type`, if the memory holds one type.
  std::string Type;

  bool isSized() const {
    return What == Kind::Sized || What == Kind::SizedOther;
  }
  bool isFileTransfer() const {
    return What == Kind::Read || What == Kind::Write ||
           What == Kind::StreamWrite;
  }
};

/// What an operation or a math call does, as far as that tells the size of its
/// result.
enum class Operator {
  None,
  Add,
  Subtract,
  Multiply,
  Divide,
  /// A sign, `fabs` or a cast.
  KeepSize,
  /// `floor` and its kin.
  Round,
  Remainder,
  Power,
  /// `==` or `!=`.
  Equals,
  Other
};

/// One operand or operation of a scalar computation.
struct Node {
  enum class Kind {
    /// The value of `Type`.
    Variable,
    /// A value of the other precision.
    Fixed,
    Constant,
    /// An integer, or a narrower number, that is converted implicitly.
    Converted,
    /// `DBL_EPSILON` and its kin.
    Limit,
    Operation,
    Choice,
    MathCall,
    Cast
  };
  enum class Magnitude { Ordinary, BelowFloatEpsilon, OutsideFloat };

  Kind What = Kind::Fixed;
  Precision Original = Precision::Double;
  Magnitude Size = Magnitude::Ordinary;
  Operator Does = Operator::None;
  /// For a constant.
  double Value = 0;
  /// Where messages point: for text in a macro, the use of the macro.
  Span Place;
  /// Its text; unset if no file spells exactly this.
  Span Text;
  /// The name of a function or limit, a cast's type, or a literal's suffix.
  Span Token;
  SlotId Type = 0;
  /// The index of the operation that takes it; meaningless for the last node.
  unsigned Parent = 0;
  /// A cast can stand before it without parentheses.
  bool IsPrimary = false;
  /// Known at compile time.
  bool IsConstant = false;
  /// An integer that comes from a clock.
  bool IsTime = false;
  /// An integer that is read from memory or a variable, and may be large.
  bool IsStoredInteger = false;
  /// A variable that stands for a cast to an alias, as in `(real)n`.
  bool IsCast = false;
  bool IsVolatile = false;
  /// A math call that has no double-single form.
  bool IsBuiltInOnly = false;

  // These are known only when all jobs are merged.

  /// Its text is in the body of a macro.
  bool InMacro = false;
  /// In a template that is instantiated for several types.
  bool InTemplate = false;
  /// Another instantiation, or another use of the macro, gives it another type.
  bool Varies = false;
};

/// A scalar computation and where its result goes.
struct Expression {
  enum class Sink {
    /// Any floating type will do; a class must become `TypeName`, if set.
    Free,
    /// The last node compares its operands.
    Comparison,
    /// Converted to the integer type `TypeName`; explicitly if that is empty.
    Integer,
    /// Converted to the floating type `TypeName`.
    Floating,
    Slot
  };
  enum class Match {
    /// An explicit cast converts it.
    Cast,
    Implicit,
    /// Like `Implicit`, but in braces, where narrowing is an error.
    Braced,
    /// Its type decides an overload, a deduction or an operation.
    Exact
  };

  /// Operands come before their operation.
  std::vector<Node> Nodes;
  ScopeId Owner = 0;
  Sink Into = Sink::Free;
  Match Need = Match::Implicit;
  SlotId Target = 0;
  std::string TypeName;
  /// All of it, as the outermost macro or file spells it.
  Span Text;
  /// For `Target += ...` and its kin.
  Operator Update = Operator::None;

  /// Whether the result becomes an integer, and not just a truth value.
  bool yieldsInteger() const {
    return Into == Sink::Integer && Update == Operator::None &&
           TypeName != "bool" && TypeName != "_Bool" &&
           (!TypeName.empty() || Nodes.back().Does == Operator::Round);
  }
};

struct Facts {
  /// The user's files, by absolute path.
  std::vector<std::string> Files{1};
  std::vector<Scope> Scopes{1};
  std::vector<Slot> Slots{1};
  std::vector<Declaration> Declarations;
  /// Slots that must have one type.
  std::vector<Link> Ties;
  std::vector<Instance> Instances;
  /// From the slot of a template to a slot that its signature spells.
  std::vector<Link> TemplateParts;
  /// From a size, or from the slot that a `sizeof` measures, to a size.
  std::vector<Link> SizeFlows;

  std::vector<ByteAccess> ByteAccesses;
  std::vector<View> Views;
  std::vector<Sum> Sums;
  std::vector<KernelArray> KernelArrays;
  std::vector<Addition> Additions;
  std::vector<Mention> Mentions;
  std::vector<Pin> Pins;
  std::vector<Remark> Remarks;
  std::vector<Expression> Expressions;
  /// Text in macros that some use makes an integer, so that no cast belongs
  /// there.
  std::vector<Span> IntegerTexts;
  /// The names of the fields, at any depth, of the structs that are copied to
  /// or from the device.
  std::vector<std::string> CopiedFields;
  /// What `Pin::UnlessDefined` asks about.
  std::vector<std::string> DefinedSymbols;
  /// The branches of `#if` that this job skipped.
  std::vector<Span> Skipped;
};

} // namespace floatclean::typeflow

#endif
