#pragma once

#include <functional>

#include "render/image.h"

namespace koolkey {

// Gives one row of a picture. Rows are asked for once each, from the top down.
using RowSource = std::function<const std::uint32_t*(int y)>;

// Scales `part` of a picture while holding only the rows that one new row is made from.
Image scaledRows(const RowSource& source, const Rect& part, Size size);

// Returns the largest middle part of `source` that has the proportions of `target`.
Rect coveringPart(Size source, Size target);

}  // namespace koolkey
