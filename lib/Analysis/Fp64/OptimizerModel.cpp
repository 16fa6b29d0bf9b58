// nvcc turns `float(double(a) op double(b))` into `a op b`, because one float
// operation rounds the same way. It does nothing like that for two operations,
// and neither does Clang.

#include "floatclean/Analysis/Fp64/OptimizerModel.h"
#include "floatclean/Syntax/Constants.h"
#include <cmath>

using namespace clang;

namespace floatclean::fp64 {
namespace {

/// What the optimiser makes of a value. `shapeOfSelection` relies on the order.
enum class Shape {
  Constant,
  /// A choice among constants.
  Choice,
  /// A float, converted.
  Float,
  /// From sm_100 on, something like `-x` or `b ? x : 0.5`. It counts as a float
  /// beside a constant, and otherwise as `Narrowable`.
  NearlyFloat,
  /// An integer, converted.
  Integer,
  /// Free if it is converted to float at once.
  Narrowable,
  /// Sums and products of integers. Clang computes them as integers if they
  /// end as one, or are compared.
  Whole,
  Fp64,
};

/// Takes the values of a region, operands first.
class Folder {
public:
  explicit Folder(const OptimizerModel &Compiler)
      : Compiler(Compiler), IsNew(Compiler.Kind != Optimizer::Nvcc),
        IsClang(Compiler.Kind == Optimizer::Clang) {}

  void add(const Value &Node) {
    Shape Result = shapeOf(Node);
    Shapes[&Node] = Result;
  }

  bool isFree(const Sink &End) const {
    Shape Final = shape(End.Of);
    if (End.To == SinkKind::Local || Final == Shape::Constant)
      return true;
    if (End.To == SinkKind::Integer && IsClang)
      return Final != Shape::Fp64 && Final != Shape::Narrowable;
    if (Final == Shape::Whole)
      return false;
    if (End.To == SinkKind::Boolean)
      return Final != Shape::Fp64 && Final != Shape::Narrowable &&
             Final != Shape::NearlyFloat;
    if (End.To == SinkKind::Integer || End.To == SinkKind::Half)
      return false;
    return Final != Shape::Fp64 && (Final != Shape::Integer || IsNew);
  }

private:
  Shape shape(const Value *Node) const {
    assert(Shapes.contains(Node) && "operands come before their users");
    return Shapes.lookup(Node);
  }
  bool holdsFloat(const Value *Node) const {
    return Node->Known ? isExactInFloat(*Node->Known)
                       : shape(Node) == Shape::Float;
  }
  bool isConstantOrChoice(const Value *Node) const {
    return shape(Node) == Shape::Constant || shape(Node) == Shape::Choice;
  }
  /// Whether `Node` is as good as a float in an operation with `Other`.
  bool actsAsFloat(const Value *Node, const Value *Other) const {
    return holdsFloat(Node) ||
           (shape(Node) == Shape::NearlyFloat && Other->Known);
  }
  bool areFloats(const Value *Left, const Value *Right) const {
    return actsAsFloat(Left, Right) && actsAsFloat(Right, Left);
  }

  bool areWhole(const Value *Left, const Value *Right) const {
    auto IsWhole = [&](const Value *Node) {
      if (Node->Known)
        return *Node->Known == std::trunc(*Node->Known) &&
               std::fabs(*Node->Known) < 0x1p20;
      return shape(Node) == Shape::Whole ||
             (shape(Node) == Shape::Integer && Node->Kind != Op::Select);
    };
    return IsWhole(Left) && IsWhole(Right);
  }
  static bool isSign(const Value *Node) {
    return Node->Kind == Op::Select && Node->Operands[0]->Known &&
           std::fabs(*Node->Operands[0]->Known) == 1 &&
           Node->Operands[1]->Known == -*Node->Operands[0]->Known;
  }

  Shape shapeOf(const Value &Node) const {
    if (Node.Known)
      return Shape::Constant;
    switch (Node.Kind) {
    case Op::Widened:
      return Node.isWidenedInteger() ? Shape::Integer : Shape::Float;
    case Op::Local:
      return Node.Operands.empty() ? Shape::Fp64 : shape(Node.Operands[0]);
    case Op::Negate:
      return shapeOfNegation(shape(Node.Operands[0]));
    case Op::Add:
    case Op::Subtract:
    case Op::Multiply:
    case Op::Divide:
      return shapeOfArithmetic(Node.Kind, Node.Operands[0], Node.Operands[1]);
    case Op::Select:
      return shapeOfSelection(Node.Operands[0], Node.Operands[1]);
    case Op::Order:
    case Op::Equality:
      return comparesFreely(Node) ? Shape::Choice : Shape::Fp64;
    case Op::MathCall:
      return shapeOfCall(Node);
    default:
      return Shape::Fp64;
    }
  }

  Shape shapeOfNegation(Shape Operand) const {
    if (IsNew)
      return Operand == Shape::Float ? Shape::NearlyFloat : Operand;
    return Operand == Shape::Integer ? Shape::Fp64 : Operand;
  }

  Shape shapeOfArithmetic(Op Kind, const Value *Left,
                          const Value *Right) const {
    if (Kind == Op::Multiply && Left->Known)
      std::swap(Left, Right);
    bool Scales = Kind == Op::Multiply || Kind == Op::Divide;
    if (Right->Known == (Scales ? 1.0 : 0.0) && Kind != Op::Add)
      return shape(Left);
    // `x + 0.0` is not `x` for a negative zero, which no integer is.
    if (Kind == Op::Add && Right->Known == 0.0 &&
        shape(Left) == Shape::Integer && IsNew)
      return Shape::Integer;
    if (Scales && Right->Known == -1.0)
      return shapeOfNegation(shape(Left));
    if ((Left->Known && shape(Right) == Shape::Choice) ||
        (Right->Known && shape(Left) == Shape::Choice))
      return Shape::Choice;
    if (IsClang && Kind != Op::Divide && areWhole(Left, Right) &&
        (Kind != Op::Multiply || Right->Known))
      return Shape::Whole;
    // `(b ? 1.0 : -1.0) * x` becomes `b ? x : -x`.
    if (IsClang && Kind == Op::Multiply && (isSign(Left) || isSign(Right)))
      return shapeOfNegation(shape(isSign(Left) ? Right : Left));
    if (!areFloats(Left, Right))
      return Shape::Fp64;
    // Dividing by a power of two is a multiplication; any other float division
    // rounds differently once it is approximate.
    int Exponent = 0;
    bool Multiplies =
        Right->Known && std::fabs(std::frexp(*Right->Known, &Exponent)) == 0.5;
    if (Kind == Op::Divide && !Multiplies && !IsClang &&
        (Compiler.Mode.FlushToZero || !Compiler.Mode.PreciseDivision))
      return Shape::Fp64;
    return Shape::Narrowable;
  }

  Shape shapeOfSelection(const Value *First, const Value *Second) const {
    if (isConstantOrChoice(First) && isConstantOrChoice(Second))
      return Shape::Choice;
    auto [Simpler, Other] = std::minmax({shape(First), shape(Second)});
    if (Simpler == Shape::Float && Other == Shape::Float)
      return Shape::Float;
    if (Other >= Shape::Whole || (Other == Shape::Integer && !IsNew))
      return Shape::Fp64;
    // The newer optimiser moves the next operation into both arms.
    if (Simpler == Shape::Constant && IsNew)
      return Other == Shape::Float ? Shape::NearlyFloat : Other;
    return Simpler == Shape::Constant || (Simpler == Shape::Float && IsNew)
               ? Shape::Narrowable
               : Shape::Fp64;
  }

  bool comparesFreely(const Value &Node) const {
    const Value *Left = Node.Operands[0], *Right = Node.Operands[1];
    if (areFloats(Left, Right) || (IsClang && areWhole(Left, Right)))
      return true;
    if (Left->Known)
      std::swap(Left, Right);
    if (!Right->Known)
      return false;
    return isConstantOrChoice(Left) || shape(Left) == Shape::Integer ||
           (IsNew && Node.Kind == Op::Equality && actsAsFloat(Left, Right));
  }

  Shape shapeOfCall(const Value &Node) const {
    StringRef Name = Node.Math->Name;
    if (Node.Operands.empty())
      return Shape::Fp64;
    const Value *First = Node.Operands.front(), *Last = Node.Operands.back();
    if (Name == "fdivide")
      return shapeOfArithmetic(Op::Divide, First, Last);
    if (Name == "pow" && (First->Known == 1.0 || Last->Known == 0.0))
      return Shape::Choice;
    // Clang tests the float itself.
    if (IsClang && holdsFloat(First) &&
        llvm::is_contained({"__finite", "__isinf", "__isnan", "__signbit"},
                           Name))
      return Shape::Choice;
    if (Name == "copysign" && (First->Known || holdsFloat(First)) &&
        (Last->Known || holdsFloat(Last)))
      return IsNew && holdsFloat(First) && holdsFloat(Last) ? Shape::Float
                                                            : Shape::Narrowable;
    return IsNew ? shapeOfCallFromSm100(*Node.Math, First, Last) : Shape::Fp64;
  }

  /// The newer optimiser knows the functions whose result is exact.
  Shape shapeOfCallFromSm100(const MathFunction &Math, const Value *First,
                             const Value *Last) const {
    auto IsOneOf = [&](std::initializer_list<StringRef> Names) {
      return llvm::is_contained(Names, Math.Name);
    };
    Shape Operand = shape(First);
    if (Operand == Shape::Whole)
      return Shape::Fp64;
    if (IsOneOf({"fabs", "abs"}))
      return Operand;
    if (IsOneOf({"floor", "ceil", "trunc"}))
      return Operand == Shape::Narrowable || Operand == Shape::NearlyFloat
                 ? Shape::Fp64
                 : Operand;
    if (IsOneOf({"fmax", "fmin", "max", "min"}) && Operand == Shape::Float &&
        shape(Last) == Shape::Float)
      return Shape::NearlyFloat;
    return IsOneOf({"sqrt"}) && Operand == Shape::Choice ? Shape::Choice
                                                         : Shape::Fp64;
  }

  const OptimizerModel &Compiler;
  /// nvcc's newer optimiser is a recent LLVM, and so is close to Clang's.
  const bool IsNew, IsClang;
  llvm::DenseMap<const Value *, Shape> Shapes;
};

} // namespace

OptimizerModel::OptimizerModel(const Target &TheTarget)
    : Mode(TheTarget.Codegen), Kind(TheTarget.optimizer()) {}

bool OptimizerModel::foldsCallOf(const MathFunction &Function) const {
  return !Mode.DeviceDebug && (Function.has(MathFunction::FoldsAlways) ||
                               (Function.has(MathFunction::FoldsBeforeSm100) &&
                                Kind == Optimizer::Nvcc));
}

bool OptimizerModel::emitsFp64(const Region &TheRegion) const {
  // nvcc narrows no double that goes round a loop.
  if (Mode.DeviceDebug || TheRegion.Facts.IsCarried ||
      llvm::any_of(TheRegion.Helpers, [](const HelperUse &Use) {
        return Use.Inside->Facts.Computes;
      }))
    return true;
  Folder Folded(*this);
  for (const Value *Node : TheRegion.Values)
    Folded.add(*Node);
  return !llvm::all_of(TheRegion.Sinks,
                       [&](const Sink &End) { return Folded.isFree(End); });
}

} // namespace floatclean::fp64
