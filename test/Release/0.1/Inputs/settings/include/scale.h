#define SCALE 0.1
