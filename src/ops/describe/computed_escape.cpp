#include "ops/describe/computed_escape.h"

#include <algorithm>

#include "base/text.h"
#include "base/unsupported.h"
#include "ops/describe/colour_text.h"
#include "ops/describe/escapes.h"

namespace pixwind::ops {

std::shared_ptr<const ComputedEscape> ComputedEscape::parse(std::string_view key) {
  constexpr std::array<std::string_view, 3> kPrefixes{"fx:", "pixel:", "hex:"};
  for (std::size_t i = 0; i < kPrefixes.size(); ++i) {
    if (!equal_ignoring_case(key.substr(0, kPrefixes[i].size()), kPrefixes[i])) continue;
    return std::make_shared<const ComputedEscape>(static_cast<Form>(i),
                                                  key.substr(kPrefixes[i].size()));
  }
  return nullptr;
}

ComputedEscape::ComputedEscape(Form form, std::string_view text) : form_(form), expression_(text) {
  std::string words = to_lower(text);
  std::ranges::replace_if(
      words, [](char c) { return c < 'a' || c > 'z'; }, ' ');
  for (const std::string_view word : split(words, " ")) {
    interpolates_ = interpolates_ || word == "p";
    names_pictures_ = names_pictures_ || word == "u" || word == "v";
  }
}

std::string ComputedEscape::expand(const Subject& subject) const {
  const ExpressionScope scope{
      .settings = subject.settings,
      .count = subject.count,
      .current = subject.index,
      .picture = [&](int index) -> Picture& {
        if (index == subject.index) return subject.picture;
        if (subject.list == nullptr) {
          fail_unsupported(ErrorCode::Usage, "here an expression can read only its own picture, s");
        }
        return subject.list->peek(index);
      },
      .evaluator = [&]() -> plan::Evaluator& { return subject.job.evaluator(); },
      .expand = [&](std::string_view escape) { return Escapes(escape).expand(subject); }};
  if (form_ == Form::Number) {
    return fmt::format("{:.{}g}", expression_.value(scope), subject.settings.precision);
  }
  const Layout layout = subject.picture.layout();
  const auto level = [&](int channel) { return 255 * expression_.value(scope, channel); };
  const double red = level(0);
  Colour colour{red, layout.channels < 3 ? red : level(1), layout.channels < 3 ? red : level(2),
                layout.has_alpha() ? level(3) : 255};
  // Interpolation weights colours by their alpha, so in ImageMagick a clear pixel has none.
  if (interpolates_ && colour.alpha == 0) colour = {0, 0, 0, 0};
  const ColourWriter writer(subject);
  return form_ == Form::Colour ? writer.function(colour) : writer.hexadecimal(colour);
}

}  // namespace pixwind::ops
