#include "model.h"
#include <cfloat>
#include "float_precision.h"
__global__ void cool(Cell *cells, FLOAT2 *range, FLOAT rate) {
  Cell &cell = cells[threadIdx.x];
  cell.heat -= FLOAT(0.1) * rate * sqrt(cell.flux);
  *range = make_FLOAT2(FLOAT_add_rn(cell.heat, cell.flux), FLOAT_EPSILON);
}
