#include "codecs/pdf/content.h"

#include <algorithm>
#include <vector>

#include "base/text.h"
#include "core/watch.h"

namespace pixwind::codecs {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view kPdfBlanks = " \t\r\n\f\0"sv;
constexpr std::string_view kPdfWordEnds = " \t\r\n\f\0()<>[]{}/%"sv;

/// The length of the string at the start of `text`, whose parentheses may nest.
std::size_t pdf_string_length(std::string_view text) {
  int depth = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '\\') {
      ++at;
    } else if (text[at] == '(') {
      ++depth;
    } else if (text[at] == ')' && --depth == 0) {
      return at + 1;
    }
  }
  return text.size();
}

/// Empty at the end.
std::string_view take_pdf_token(std::string_view& text) {
  text.remove_prefix(std::min(text.find_first_not_of(kPdfBlanks), text.size()));
  if (text.empty()) return {};
  std::size_t length = 1;
  if (text[0] == '(') {
    length = pdf_string_length(text);
  } else if (text[0] == '%') {
    length = text.find_first_of("\r\n");
  } else if (text.starts_with("<<")) {
    length = 2;
  } else if (text[0] == '<') {
    length = text.find('>');
  } else if (text[0] == '/' || kPdfWordEnds.find(text[0]) == text.npos) {
    length = text.find_first_of(kPdfWordEnds, 1);
  }
  const std::string_view token = text.substr(0, length);
  text.remove_prefix(token.size());
  return token;
}

bool is_among(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

}  // namespace

PdfMatrix chained(const PdfMatrix& first, const PdfMatrix& second) {
  PdfMatrix both{};
  for (int row = 0; row < 3; ++row) {
    for (int column = 0; column < 2; ++column) {
      both[2 * row + column] = first[2 * row] * second[column] +
                               first[2 * row + 1] * second[2 + column] +
                               (row == 2 ? second[4 + column] : 0);
    }
  }
  return both;
}

bool follow_pdf_content(std::string_view content, PdfPaintState state, const PdfPainter& painter) {
  constexpr std::size_t kDeepestSaving = 256;
  std::vector<PdfPaintState> saved;
  std::array<std::string_view, 6> last;  // the operands before an operator, the nearest at the end
  for (std::string_view token; !(token = take_pdf_token(content)).empty();) {
    if (token[0] == '%') continue;
    if (token == "BI" || saved.size() > kDeepestSaving) return false;  // BI's bytes are no tokens
    if (token == "q") {
      check_cancelled();
      saved.push_back(state);
    } else if (token == "Q" && !saved.empty()) {
      state = saved.back();
      saved.pop_back();
    } else if (token == "cm") {
      PdfMatrix matrix{};
      for (std::size_t i = 0; i < matrix.size(); ++i) matrix[i] = to_number(last[i]).value_or(0);
      state.matrix = chained(matrix, state.matrix);
    } else if (token == "Tr") {
      state.hides_text = is_among(last.back(), {"3", "7"});
    } else if (token == "Do") {
      painter.object(std::string(last.back()), state);
    } else if (is_among(token, {"f", "F", "f*", "S", "s", "B", "B*", "b", "b*", "sh"}) ||
               (!state.hides_text && is_among(token, {"Tj", "TJ", "'", "\""}))) {
      painter.mark();
    }
    std::shift_left(last.begin(), last.end(), 1);
    last.back() = token;
  }
  return true;
}

}  // namespace pixwind::codecs
