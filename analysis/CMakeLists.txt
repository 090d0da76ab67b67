proust_layer(stats FOLDER stats PRIVATE Boost::headers)
proust_layer(tables FOLDER tables USES proust_tasks PRIVATE Boost::headers ${CSV_LIBRARY})
proust_layer(fit FOLDER fit USES proust_models PRIVATE Eigen3::Eigen TBB::tbb)
proust_layer(compare FOLDER compare USES proust_fit proust_stats proust_tables)
