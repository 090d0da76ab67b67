proust_layer(models USES proust_tasks PRIVATE PkgConfig::highway)
file(GLOB learners CONFIGURE_DEPENDS learners/*.cpp)
target_sources(proust_models PRIVATE ${learners})
# A Highway source includes itself, and so stands alone.
set_target_properties(proust_models PROPERTIES UNITY_BUILD OFF)
# -O3 unrolls the short loops of dual numbers. The kernels keep vectors in arrays, which ARM's
# scalable vectors cannot be, and gain nothing from the oldest x86 set.
target_compile_options(proust_models PRIVATE $<$<CONFIG:Release>:-O3> -fno-math-errno)
target_compile_definitions(proust_models PRIVATE
  "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128)")
