#include "api/run.h"
#include "codecs/specimens/pictures.h"
#include "fuzz/targets/targets.h"
#include "ops/fx/expression.h"

namespace pixwind::fuzz {
namespace {

/// The expression is evaluated for one value, and compiled for a list of two small pictures.
bool run_expression(ByteSpan input) {
  const codecs::specimens::Picture first =
      codecs::specimens::smooth_picture(13, 7, 1 + static_cast<int>(input.size() % 4));
  const codecs::specimens::Picture second = codecs::specimens::smooth_picture(3, 9, 3);
  const RunOptions options{.device = "cpu", .threads = 1};
  Run run(options);
  ops::Job& job = run.job();
  job.add(Band::borrow(first.view()), {});
  job.add(Band::borrow(second.view()), {});
  const ops::ExpressionScope scope{
      .settings = job.settings,
      .count = job.size(),
      .picture = [&](int index) -> ops::Picture& { return job.peek(index); },
      .evaluator = [&]() -> plan::Evaluator& { return job.evaluator(); },
      .expand = [](std::string_view) { return std::string("2.5"); }};
  return accepts([&] {
    const ops::Expression expression(codecs::text_of(input));
    expression.value(scope);
    job.peek(0).node = expression.pixels(scope);
    job.list().resize(1);
    run.to_image();
  });
}

std::vector<Bytes> expression_seeds() {
  std::vector<Bytes> seeds;
  for (const char* text :
       {"(1.0/(1.0+exp(10.0*(0.5-u)))-0.006693)*1.0092503", "u>0.5 ? -v^2 : !(i%3) && j<=2 || u!=g",
        "xx=i-w/2; yy=j-h/2; hypot(xx,yy)/1k + atan2(yy,xx)*pi",
        "channel(hue, u[-1].luma, #80ff00)", "p[-1,2]+v.p{w-i*0.9,j}.g+p{1.5,2}+u.p[u,v].a",
        "(u-mean)/v.standard_deviation.r+page.x+%[w]",
        "nn=0; for(kk=0, kk<9, nn+=p[kk,0]; kk++); nn/9",
        "zz=u; nn=0; do(zz*=2; nn++, zz<3 && nn<9); zz",
        "if(rand()<0.5, rgb(1,2,3), red) + (i&5|j<<1) + pow(u,v) + gcd(12,8) + j1(~3)"}) {
    seeds.push_back(codecs::specimens::bytes_from(text));
  }
  return seeds;
}

}  // namespace

const Target kExpressions{"expressions", run_expression, expression_seeds};

}  // namespace pixwind::fuzz
