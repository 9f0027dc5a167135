#pragma once

#include "ops/job/picture.h"
#include "ops/scans/clean/steps.h"

namespace pixwind::ops {

/// The rules of `-clean-page`, with the `clean:` defines applied.
CleaningRules cleaning_rules(const Settings& settings);

/// The rules of an option that makes only these repairs.
CleaningRules rules_for_only(std::span<const Repair> repairs, const Settings& settings);

/// Makes the repairs that the page needs and the rules allow, and adds to the picture's findings,
/// under the name of `option`.
void clean_page(Picture& picture, std::string_view option, const CleaningRules& rules,
                const Settings& settings, plan::Evaluator& evaluator);

/// The picture as a Scan, laid over white. Its own pixels are held from then on.
Scan scan_of(Picture& picture, const Settings& settings, plan::Evaluator& evaluator);

}  // namespace pixwind::ops
