#pragma once

namespace pixwind {

/// The integers from `begin` up to, not including, `end`.
struct Span {
  int begin = 0;
  int end = 0;

  int size() const { return end - begin; }
  bool empty() const { return end <= begin; }
  bool operator==(const Span&) const = default;
};

/// The smallest span that holds both.
inline Span hull(Span a, Span b) {
  if (a.empty() || b.empty()) return a.empty() ? b : a;
  return {a.begin < b.begin ? a.begin : b.begin, a.end > b.end ? a.end : b.end};
}

/// What both hold; it may be empty.
inline Span overlap(Span a, Span b) {
  return {a.begin > b.begin ? a.begin : b.begin, a.end < b.end ? a.end : b.end};
}

struct Rect {
  Span x;
  Span y;

  bool empty() const { return x.empty() || y.empty(); }
  double area() const { return empty() ? 0 : static_cast<double>(x.size()) * y.size(); }
};

inline Rect hull(const Rect& a, const Rect& b) {
  if (a.empty() || b.empty()) return a.empty() ? b : a;
  return {hull(a.x, b.x), hull(a.y, b.y)};
}

}  // namespace pixwind
