proust_layer(tables FOLDER tables USES proust_tasks PRIVATE Boost::headers ${CSV_LIBRARY})
proust_layer(fit FOLDER fit USES proust_models PRIVATE Eigen3::Eigen TBB::tbb)
