#include "backends/reference/samples.h"
#include "pixwind/image.h"

namespace pixwind::reference {

void compute(const plan::Smooth& smooth, Inputs in, const MutableImageView& out) {
  Image between({in[0].layout.width, out.layout.height, out.layout.channels, SampleType::F32});
  apply_filter(smooth.down, true, in[0], between.mutable_view());
  apply_filter(smooth.across, true, between.view(), out);
}

}  // namespace pixwind::reference
