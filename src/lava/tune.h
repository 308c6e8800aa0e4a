#pragma once
#include <cstdlib>
#include <string>
inline double tune(const char* n, double d) { const char* v = std::getenv(n); return v ? std::stod(v) : d; }
#define T(n, d) ([] { static const double v = tune(#n, d); return v; }())
#define TF(n, d) (static_cast<float>(T(n, d)))
