#pragma once

#include "game/tools/batch/batch_totals.hpp"

namespace gloam::tools {

std::string json_report(const BatchTotals& tally, const std::string& seed);
std::string text_report(const BatchTotals& tally, const std::string& seed);

}  // namespace gloam::tools
