// nvcc turns `float(double(a) op double(b))` into `a op b`, because one float
// operation rounds the same way. It does nothing like that for two operations.

#include "floatclean/Analysis/Fp64/NvccModel.h"
#include "Syntax.h"
#include <cmath>

using namespace clang;

namespace floatclean::fp64 {
namespace {

/// What the optimiser makes of a value.
enum class Shape {
  Constant,
  /// A choice among constants.
  Choice,
  /// A float, converted.
  Float,
  /// An integer, converted.
  Integer,
  /// Free if it is converted to float at once.
  Narrowable,
  Fp64,
};

class Folder {
public:
  explicit Folder(const NvccModel &Nvcc) : Nvcc(Nvcc) {}

  void add(const Value &Node) {
    Shape Result = shapeOf(Node);
    Shapes[&Node] = Result;
  }

  bool isFree(const Sink &End) const {
    Shape Final = shape(End.Of);
    if (End.To == Destination::Local || Final == Shape::Constant)
      return true;
    if (End.To == Destination::Boolean)
      return Final != Shape::Fp64 && Final != Shape::Narrowable;
    if (End.To == Destination::Integer || End.To == Destination::Half)
      return false;
    return Final != Shape::Fp64 &&
           (Final != Shape::Integer || Nvcc.NewOptimizer);
  }

private:
  Shape shape(const Value *Node) const { return Shapes.lookup(Node); }
  bool isFloat(const Value *Node) const {
    return Node->Known ? isExactInFloat(*Node->Known)
                       : shape(Node) == Shape::Float;
  }
  bool isConstantOrChoice(const Value *Node) const {
    return shape(Node) <= Shape::Choice;
  }

  Shape shapeOf(const Value &Node) const {
    if (Node.Known)
      return Shape::Constant;
    switch (Node.Kind) {
    case Op::Widened:
      return Node.Source->getType()->isIntegralOrEnumerationType()
                 ? Shape::Integer
                 : Shape::Float;
    case Op::Local:
      return Node.Operands.empty() ? Shape::Fp64 : shape(Node.Operands[0]);
    case Op::Negate:
      return negated(shape(Node.Operands[0]));
    case Op::Add:
    case Op::Subtract:
    case Op::Multiply:
    case Op::Divide:
      return arithmetic(Node.Kind, Node.Operands[0], Node.Operands[1]);
    case Op::Select:
      return selection(Node.Operands[0], Node.Operands[1]);
    case Op::Order:
    case Op::Equality:
      return comparesFreely(Node) ? Shape::Choice : Shape::Fp64;
    case Op::MathCall:
      return mathCall(Node);
    default:
      return Shape::Fp64;
    }
  }

  Shape negated(Shape Operand) const {
    if (Operand == Shape::Float && Nvcc.NewOptimizer)
      return Shape::Narrowable;
    return Operand == Shape::Integer ? Shape::Fp64 : Operand;
  }

  Shape arithmetic(Op Kind, const Value *Left, const Value *Right) const {
    if (Kind == Op::Multiply && Left->Known)
      std::swap(Left, Right);
    bool Scales = Kind == Op::Multiply || Kind == Op::Divide;
    if (Right->Known == (Scales ? 1.0 : 0.0) && Kind != Op::Add)
      return shape(Left);
    if (Scales && Right->Known == -1.0)
      return negated(shape(Left));
    if ((Left->Known && shape(Right) == Shape::Choice) ||
        (Right->Known && shape(Left) == Shape::Choice))
      return Shape::Choice;
    if (!isFloat(Left) || !isFloat(Right))
      return Shape::Fp64;
    // Dividing by a power of two is a multiplication; any other float division
    // rounds differently once it is approximate.
    int Exponent = 0;
    bool Multiplies =
        Right->Known && std::fabs(std::frexp(*Right->Known, &Exponent)) == 0.5;
    if (Kind == Op::Divide && !Multiplies &&
        (Nvcc.Mode.FlushToZero || !Nvcc.Mode.PreciseDivision))
      return Shape::Fp64;
    return Shape::Narrowable;
  }

  Shape selection(const Value *First, const Value *Second) const {
    if (isConstantOrChoice(First) && isConstantOrChoice(Second))
      return Shape::Choice;
    auto [Simpler, Other] = std::minmax({shape(First), shape(Second)});
    if (Simpler == Shape::Float && Other == Shape::Float)
      return Shape::Float;
    if (Other == Shape::Fp64 || (Other == Shape::Integer && !Nvcc.NewOptimizer))
      return Shape::Fp64;
    return Simpler == Shape::Constant ||
                   (Simpler == Shape::Float && Nvcc.NewOptimizer)
               ? Shape::Narrowable
               : Shape::Fp64;
  }

  bool comparesFreely(const Value &Node) const {
    const Value *Left = Node.Operands[0], *Right = Node.Operands[1];
    if (isFloat(Left) && isFloat(Right))
      return true;
    if (Left->Known)
      std::swap(Left, Right);
    if (!Right->Known)
      return false;
    return isConstantOrChoice(Left) || shape(Left) == Shape::Integer ||
           (Nvcc.NewOptimizer && Node.Kind == Op::Equality && isFloat(Left));
  }

  Shape mathCall(const Value &Node) const {
    StringRef Name = Node.Math->Name;
    if (Node.Operands.empty())
      return Shape::Fp64;
    const Value *First = Node.Operands.front(), *Last = Node.Operands.back();
    if (Name == "pow" && (First->Known == 1.0 || Last->Known == 0.0))
      return Shape::Choice;
    if (Name == "copysign" && (First->Known || isFloat(First)) &&
        (Last->Known || isFloat(Last)))
      return Shape::Narrowable;
    if (!Nvcc.NewOptimizer)
      return Shape::Fp64;
    if (Name == "fabs" || Name == "abs")
      return shape(First);
    bool Rounds = Name == "floor" || Name == "ceil" || Name == "trunc";
    return Rounds && (isFloat(First) || shape(First) == Shape::Integer)
               ? Shape::Narrowable
               : Shape::Fp64;
  }

  const NvccModel &Nvcc;
  llvm::DenseMap<const Value *, Shape> Shapes;
};

} // namespace

NvccModel::NvccModel(const Target &TheTarget)
    : Mode(TheTarget.Codegen), NewOptimizer(TheTarget.usesNewOptimizer()) {}

bool NvccModel::foldsCallOf(const MathFunction &Function) const {
  return !Mode.DeviceDebug &&
         (Function.has(MathFunction::FoldsAlways) ||
          (Function.has(MathFunction::FoldsBeforeSm100) && !NewOptimizer));
}

bool NvccModel::emitsFp64(const Region &Piece) const {
  if (Mode.DeviceDebug || llvm::any_of(Piece.Helpers, [](const HelperUse &Use) {
        return Use.Inside->Facts.Computes;
      }))
    return true;
  Folder Optimizer(*this);
  for (const Value *Node : Piece.Values)
    Optimizer.add(*Node);
  return !llvm::all_of(Piece.Sinks,
                       [&](const Sink &End) { return Optimizer.isFree(End); });
}

} // namespace floatclean::fp64
