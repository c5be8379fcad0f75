title: "spacy-mcws"
description: "Trains, evaluates and packages the segmenter and the converter. See docs/training.md."

vars:
  # A folder with corpora/, and optionally text/ and conversion/. Left as it is, the corpora are downloaded.
  data: "assets"
  # Criteria to leave out. These two are kept for testing transfer.
  exclude: "wtb,zx"
  config: "configs/train.cfg"
  # The character embeddings start from this model's. With "none", word2vec makes them.
  bert: "google-bert/bert-base-chinese"
  steps: 34000
  seed: 0
  gpu_id: -1
  version: "0.1.0"
  # The budget of the workflow `paper`. docs/paper/paper.md gives the full size.
  paper_steps: 4500
  paper_width: 64
  paper_seeds: 3
  transformer_config: "configs/transformer.cfg"
  transformer_steps: 7200
  # Twice as fast on hardware that has bfloat16, and far slower on any other.
  transformer_bfloat16: false
  # The budgets of the workflows `student` and `long`.
  labelled_chars: 3000000
  wide_config: "configs/wide.cfg"
  wide_steps: 12000
  wide_labelled_chars: 12000000
  student_steps: 14000
  # What the workflow `longest` adds.
  frozen_config: "configs/frozen.cfg"
  frozen_steps: 11000
  frozen_labelled_chars: 10500000
  recombined_chars: 1500000
  graduate_steps: 22000
  # What the workflow `crossed` adds. The emphasized criterion is drawn more often.
  emphasized: "ctb"
  crossed_labelled_chars: 9500000
  crossed_recombined_chars: 400000
  crossed_steps: 35500

directories: ["assets", "work"]

workflows:
  all:
    - fetch
    - corpus
    - pretrain
    - train
    - converter
    - evaluate-converter
    - paper-converter
    - assemble
    - evaluate
    - package
  # The conversion paper's second language model, which the pipeline does not need.
  lstm-converter:
    - fetch
    - paper-converter
    - paper-lstm
  # The experiments of Chen et al. 2017.
  paper:
    - fetch
    - corpus
    - pretrain
    - converter
    - experiments
    - report
  # A pipeline with BERT as its shared layer. It needs the extra `transformers`.
  transformer:
    - fetch
    - corpus
    - pretrain
    - converter
    - train-transformer
    - evaluate-transformer
  # The model of `all` learns further, from itself and two wide Bi-LSTMs together.
  long:
    - fetch
    - corpus
    - pretrain
    - train
    - pretrain-wide
    - train-wide-1
    - train-wide-2
    - label-wide
    - check-labelled
    - train-student
    - converter
    - assemble-student
    - evaluate
    - package
  # `long`'s student learns further, from a teacher that reads a frozen transformer's states.
  # It needs the extra `transformers`.
  longest:
    - fetch
    - corpus
    - pretrain
    - train
    - pretrain-wide
    - train-wide-1
    - train-wide-2
    - label-wide
    - check-labelled
    - train-student
    - train-frozen
    - label-frozen
    - train-graduate-1
    - train-graduate-2
    - converter
    - assemble-graduate
    - evaluate
    - package
  # `longest`'s student gets more inputs, and learns further from a second such teacher.
  crossed:
    - fetch
    - corpus
    - pretrain
    - train
    - pretrain-wide
    - train-wide-1
    - train-wide-2
    - label-wide
    - check-labelled
    - train-student
    - train-frozen
    - label-frozen
    - train-graduate-1
    - train-graduate-2
    - converter
    - assemble-graduate
    - train-frozen-2
    - label-frozen-2
    - deepen
    - train-crossed-1
    - train-crossed-2
    - assemble-crossed
    - evaluate
    - package
  # As `long`, with the transformer for the wide Bi-LSTMs. It needs the extra `transformers`.
  student:
    - fetch
    - corpus
    - pretrain
    - train
    - train-transformer
    - label
    - check-labelled
    - train-student
    - converter
    - assemble-student
    - evaluate
    - package

# -P keeps the checkout off the import path, so that the installed, compiled plugin is what runs.
commands:
  - name: fetch
    help: "Download and verify the corpora, unless vars.data names a folder of your own."
    script:
      - "python -P -m spacy_mcws.project fetch assets/corpora.yml '${vars.data}'"
    deps: ["assets/corpora.yml"]
    outputs: ["${vars.data}/corpora"]

  - name: corpus
    help: "Convert the corpora to DocBins."
    script:
      - "python -P -m spacy_mcws.project corpus '${vars.data}' work/corpus --exclude '${vars.exclude}'"
    deps: ["${vars.data}/corpora", "spacy_mcws/corpus.py", "spacy_mcws/training/corpora.py"]
    outputs: ["work/corpus"]

  - name: pretrain
    help: "Pretrain the character and bigram embeddings."
    script:
      - "python -P -m spacy_mcws.project pretrain work/corpus '${vars.data}' work/embeddings.safetensors '${vars.bert}' --seed ${vars.seed}"
    deps: ["${vars.data}", "work/corpus", "spacy_mcws/text/alphabet.py", "spacy_mcws/training/pretrain.py"]
    outputs: ["work/embeddings.safetensors"]

  - name: train
    help: "Train the segmenter. Run it again after an interruption to resume."
    script:
      - "python -P -m spacy train '${vars.config}' --output work/training --gpu-id ${vars.gpu_id} --training.max_steps ${vars.steps} --system.seed ${vars.seed}"
    deps:
      - "${vars.config}"
      - "work/corpus"
      - "work/embeddings.safetensors"
      - "spacy_mcws/network/crf.py"
      - "spacy_mcws/network/layers.py"
      - "spacy_mcws/network/model.py"
      - "spacy_mcws/network/trainer.py"
      - "spacy_mcws/training/dictionaries.py"
      - "spacy_mcws/training/learner.py"
      - "spacy_mcws/training/lexicons.py"
      - "spacy_mcws/training/names.py"
      - "spacy_mcws/training/sampling.py"
    outputs: ["work/training/model-last"]

  - name: converter
    help: "Build the Simplified-to-Traditional converter."
    script:
      - "python -P -m spacy_mcws.conversion build '${vars.data}' work/converter --seed ${vars.seed}"
    deps:
      - "${vars.data}"
      - "spacy_mcws/conversion/building/build.py"
      - "spacy_mcws/conversion/building/settings.py"
      - "spacy_mcws/conversion/building/transliterations.py"
    outputs: ["work/converter"]

  - name: evaluate-converter
    help: "Score the converter on the test sets."
    script:
      - "python -P -m spacy_mcws.conversion evaluate work/converter '${vars.data}' work/scores/conversion.json"
    deps: ["${vars.data}", "work/converter"]
    outputs: ["work/scores/conversion.json"]

  - name: paper-converter
    help: "Build and score the conversion paper's method with its 5-gram models."
    script:
      - "python -P -m spacy_mcws.conversion build-paper '${vars.data}' work/converter-paper"
      - "python -P -m spacy_mcws.conversion evaluate work/converter-paper '${vars.data}' work/scores/conversion-ngram.json --method ngram"
    deps: ["${vars.data}", "spacy_mcws/conversion/paper/build.py", "spacy_mcws/conversion/paper/kneser_ney.py"]
    outputs:
      - "work/converter-paper/mapping.json"
      - "work/converter-paper/simplified.arpa"
      - "work/converter-paper/traditional.arpa"
      - "work/scores/conversion-ngram.json"

  - name: paper-lstm
    help: "Train and score the conversion paper's LSTM language model."
    script:
      - "python -P -m spacy_mcws.conversion train-lstm '${vars.data}' work/converter-paper --seed ${vars.seed}"
      - "python -P -m spacy_mcws.conversion evaluate work/converter-paper '${vars.data}' work/scores/conversion-lstm.json --method lstm"
    deps: ["${vars.data}", "work/converter-paper/mapping.json", "spacy_mcws/conversion/paper/lstm.py"]
    outputs: ["work/converter-paper/lstm.safetensors", "work/scores/conversion-lstm.json"]

  - name: assemble
    help: "Join the segmenter and the converter in one pipeline."
    script:
      - "python -P -m spacy_mcws.project assemble work/training/model-last work/converter work/pipeline"
    deps: ["work/training/model-last", "work/converter"]
    outputs: ["work/pipeline"]

  - name: evaluate
    help: "Score each criterion on its test set."
    script:
      - "python -P -m spacy_mcws.project evaluate work/pipeline work/corpus work/scores/segmentation.json --gpu-id ${vars.gpu_id}"
    deps: ["work/pipeline", "work/corpus", "spacy_mcws/text/rules.py"]
    outputs: ["work/scores/segmentation.json", "work/scores/segmentation.md"]

  - name: package
    help: "Build a package and a wheel for each criterion."
    script:
      - "python -P -m spacy_mcws.project package work/pipeline work/scores/segmentation.json configs/model_card.md packages ${vars.version}"
    deps: ["work/pipeline", "work/scores/segmentation.json", "configs/model_card.md"]
    outputs: ["packages"]

  - name: publish
    help: "Replace the pipeline in pipelines/ with the one just packaged."
    script:
      - "python -P -m spacy_mcws.project publish packages/zh_mcws_pku pipelines/zh_mcws_pku"
    deps: ["packages/zh_mcws_pku"]
    outputs: ["pipelines/zh_mcws_pku"]

  - name: experiments
    help: "Run the segmentation paper's experiments. Run it again after an interruption to resume."
    script:
      - "python -P -m spacy_mcws.project experiments '${vars.data}' work/embeddings.safetensors work/converter work/paper/results.json --targets '${vars.exclude}' --steps ${vars.paper_steps} --width ${vars.paper_width} --seeds ${vars.paper_seeds} --gpu-id ${vars.gpu_id}"
    deps: ["${vars.data}/corpora", "work/embeddings.safetensors", "work/converter"]
    outputs: ["work/paper/results.json"]

  - name: report
    help: "Write the experiments' page and figures."
    script:
      - "python -P -m spacy_mcws.project report work/paper/results.json work/paper/report"
    deps: ["work/paper/results.json", "spacy_mcws/experiments/report.md.jinja"]
    outputs: ["work/paper/report"]

  - name: train-transformer
    help: "Fine-tune the transformer. Run it again after an interruption to resume."
    script:
      - "python -P -m spacy train '${vars.transformer_config}' --output work/transformer-training --gpu-id ${vars.gpu_id} --training.max_steps ${vars.transformer_steps} --components.mcws_trainer.recipe.bfloat16 ${vars.transformer_bfloat16} --system.seed ${vars.seed}"
    deps: ["${vars.transformer_config}", "work/corpus", "work/embeddings.safetensors"]
    outputs: ["work/transformer-training/model-last"]

  - name: evaluate-transformer
    help: "Join the transformer and the converter in one pipeline, and score it."
    script:
      - "python -P -m spacy_mcws.project assemble work/transformer-training/model-last work/converter work/transformer"
      - "python -P -m spacy_mcws.project evaluate work/transformer work/corpus work/scores/transformer.json --gpu-id ${vars.gpu_id}"
    deps: ["work/transformer-training/model-last", "work/converter", "work/corpus"]
    outputs: ["work/transformer", "work/scores/transformer.json"]

  - name: label
    help: "Let the segmenter and the transformer, together, label text under every criterion."
    script:
      - "python -P -m spacy_mcws.project label '${vars.data}' work/labelled.jsonl ${vars.transformer_bfloat16} work/training/model-last work/transformer-training/model-last --n-chars ${vars.labelled_chars} --seed ${vars.seed} --gpu-id ${vars.gpu_id}"
    deps: ["${vars.data}", "work/training/model-last", "work/transformer-training/model-last"]
    outputs: ["work/labelled.jsonl"]

  - name: pretrain-wide
    help: "Pretrain wider embeddings, for the teachers."
    script:
      - "python -P -m spacy_mcws.project pretrain work/corpus '${vars.data}' work/wide-embeddings.safetensors '${vars.bert}' --char-width 160 --bigram-width 64 --seed ${vars.seed}"
    deps: ["${vars.data}", "work/corpus", "spacy_mcws/text/alphabet.py", "spacy_mcws/training/pretrain.py"]
    outputs: ["work/wide-embeddings.safetensors"]

  - name: train-wide-1
    help: "Train the first wide teacher. Run it again after an interruption to resume."
    script:
      - "python -P -m spacy train '${vars.wide_config}' --output work/wide-1 --gpu-id ${vars.gpu_id} --paths.checkpoint work/wide-1-checkpoint.safetensors --training.max_steps ${vars.wide_steps} --system.seed 1${vars.seed}"
    deps: ["${vars.wide_config}", "work/corpus", "work/wide-embeddings.safetensors"]
    outputs: ["work/wide-1/model-last"]

  - name: train-wide-2
    help: "Train the second wide teacher. Run it again after an interruption to resume."
    script:
      - "python -P -m spacy train '${vars.wide_config}' --output work/wide-2 --gpu-id ${vars.gpu_id} --paths.checkpoint work/wide-2-checkpoint.safetensors --training.max_steps ${vars.wide_steps} --system.seed 2${vars.seed}"
    deps: ["${vars.wide_config}", "work/corpus", "work/wide-embeddings.safetensors"]
    outputs: ["work/wide-2/model-last"]

  - name: label-wide
    help: "Let the segmenter and the wide teachers, together, label text under every criterion."
    script:
      - "python -P -m spacy_mcws.project label '${vars.data}' work/labelled.jsonl false work/training/model-last work/wide-1/model-last work/wide-2/model-last --n-chars ${vars.wide_labelled_chars} --seed ${vars.seed} --gpu-id ${vars.gpu_id}"
    deps: ["${vars.data}", "work/training/model-last", "work/wide-1/model-last", "work/wide-2/model-last"]
    outputs: ["work/labelled.jsonl"]

  - name: check-labelled
    help: "Fail if the labelled text has any dev or test text."
    script:
      - "python -P -m spacy_mcws.project check-labelled '${vars.data}' work/labelled.jsonl"
    deps: ["${vars.data}/corpora", "work/labelled.jsonl"]

  - name: train-student
    help: "Train the segmenter further, on gold and labelled text. Run it again to resume."
    script:
      - "python -P -m spacy train '${vars.config}' --output work/student --gpu-id ${vars.gpu_id} --paths.trained work/training/model-last --paths.labelled work/labelled.jsonl --paths.checkpoint work/student-checkpoint.safetensors --training.max_steps ${vars.student_steps} --corpora.train.labelled_share 0.75 --components.mcws_trainer.recipe.learn_rate 0.003 --components.mcws_trainer.recipe.dropout_prob 0.1 --components.mcws_trainer.recipe.bigram_dropout_prob 0.15 --system.seed ${vars.seed}"
    deps: ["${vars.config}", "work/corpus", "work/training/model-last", "work/labelled.jsonl"]
    outputs: ["work/student/model-last"]

  - name: assemble-student
    help: "Join the student and the converter in one pipeline."
    script:
      - "python -P -m spacy_mcws.project assemble work/student/model-last work/converter work/pipeline"
    deps: ["work/student/model-last", "work/converter"]
    outputs: ["work/pipeline"]

  - name: train-frozen
    help: "Train a wide teacher on a frozen transformer's states. Run it again to resume."
    script:
      - "python -P -m spacy train '${vars.frozen_config}' --output work/frozen --gpu-id ${vars.gpu_id} --training.max_steps ${vars.frozen_steps} --components.mcws_trainer.recipe.bfloat16 ${vars.transformer_bfloat16} --system.seed ${vars.seed}"
    deps: ["${vars.frozen_config}", "work/corpus", "work/wide-embeddings.safetensors"]
    outputs: ["work/frozen/model-last"]

  - name: label-frozen
    help: "Let that teacher, counted twice, and the student label text, and check it for dev and test text."
    script:
      - "python -P -m spacy_mcws.project label '${vars.data}' work/frozen-labelled.jsonl ${vars.transformer_bfloat16} work/student/model-last work/frozen/model-last work/frozen/model-last --student work/student/model-last --states work/states --n-chars ${vars.frozen_labelled_chars} --n-recombined-chars ${vars.recombined_chars} --seed ${vars.seed} --gpu-id ${vars.gpu_id}"
      - "python -P -m spacy_mcws.project check-labelled '${vars.data}' work/frozen-labelled.jsonl"
    deps: ["${vars.data}", "work/student/model-last", "work/frozen/model-last"]
    outputs: ["work/frozen-labelled.jsonl"]

  - name: train-graduate-1
    help: "Train the student further, on gold and the new labels. Run it again to resume."
    script:
      - "python -P -m spacy train '${vars.config}' --output work/graduate-1 --gpu-id ${vars.gpu_id} --paths.trained work/student/model-last --paths.labelled work/frozen-labelled.jsonl --paths.checkpoint work/graduate-1-checkpoint.safetensors --training.max_steps ${vars.graduate_steps} --corpora.train.labelled_share 0.85 --components.mcws_trainer.recipe.learn_rate 0.003 --components.mcws_trainer.recipe.dropout_prob 0.1 --components.mcws_trainer.recipe.bigram_dropout_prob 0.15 --components.mcws_trainer.recipe.lexicon_dropout_prob 0.05 --system.seed ${vars.seed}"
    deps: ["${vars.config}", "work/corpus", "work/student/model-last", "work/frozen-labelled.jsonl"]
    outputs: ["work/graduate-1/model-last"]

  - name: train-graduate-2
    help: "The same from the same start, with less dropout. Run it again to resume."
    script:
      - "python -P -m spacy train '${vars.config}' --output work/graduate-2 --gpu-id ${vars.gpu_id} --paths.trained work/student/model-last --paths.labelled work/frozen-labelled.jsonl --paths.checkpoint work/graduate-2-checkpoint.safetensors --training.max_steps ${vars.graduate_steps} --corpora.train.labelled_share 0.85 --components.mcws_trainer.recipe.learn_rate 0.003 --components.mcws_trainer.recipe.dropout_prob 0.0 --components.mcws_trainer.recipe.bigram_dropout_prob 0.1 --components.mcws_trainer.recipe.lexicon_dropout_prob 0.05 --system.seed ${vars.seed}"
    deps: ["${vars.config}", "work/corpus", "work/student/model-last", "work/frozen-labelled.jsonl"]
    outputs: ["work/graduate-2/model-last"]

  - name: assemble-graduate
    help: "Average those two, and join the mean and the converter in one pipeline."
    script:
      - "python -P -m spacy_mcws.project average work/graduate work/graduate-1/model-last work/graduate-2/model-last"
      - "python -P -m spacy_mcws.project assemble work/graduate work/converter work/pipeline"
    deps: ["work/graduate-1/model-last", "work/graduate-2/model-last", "work/converter"]
    outputs: ["work/graduate", "work/pipeline"]

  - name: train-frozen-2
    help: "Train a second teacher on the frozen transformer's states. Run it again to resume."
    script:
      - "python -P -m spacy train '${vars.frozen_config}' --output work/frozen-2 --gpu-id ${vars.gpu_id} --paths.checkpoint work/frozen-2-checkpoint.safetensors --training.max_steps ${vars.frozen_steps} --corpora.train.emphasis '{\"${vars.emphasized}\": 2}' --components.mcws_trainer.recipe.bfloat16 ${vars.transformer_bfloat16} --system.seed 1${vars.seed}"
    deps: ["${vars.frozen_config}", "work/corpus", "work/wide-embeddings.safetensors"]
    outputs: ["work/frozen-2/model-last"]

  - name: label-frozen-2
    help: "Let both such teachers and the averaged student label text, and check it for dev and test text."
    script:
      - "python -P -m spacy_mcws.project label '${vars.data}' work/crossed-labelled.jsonl ${vars.transformer_bfloat16} work/graduate work/frozen/model-last work/frozen-2/model-last --student work/graduate --states work/states --n-chars ${vars.crossed_labelled_chars} --gold-share 0.9 --n-recombined-chars ${vars.crossed_recombined_chars} --seed ${vars.seed}1 --gpu-id ${vars.gpu_id}"
      - "python -P -m spacy_mcws.project check-labelled '${vars.data}' work/crossed-labelled.jsonl"
    deps: ["${vars.data}", "work/graduate", "work/frozen/model-last", "work/frozen-2/model-last"]
    outputs: ["work/crossed-labelled.jsonl"]

  - name: deepen
    help: "Turn the averaged student into a crossed model with wider characters that cuts the same."
    script:
      - "python -P -m spacy_mcws.project deepen work/graduate work/deepened --embeddings work/wide-embeddings.safetensors"
    deps: ["work/graduate", "work/wide-embeddings.safetensors"]
    outputs: ["work/deepened"]

  - name: train-crossed-1
    help: "Train the crossed model on gold and the new labels. Run it again to resume."
    script:
      - "python -P -m spacy train '${vars.config}' --output work/crossed-1 --gpu-id ${vars.gpu_id} --paths.trained work/deepened --paths.labelled work/crossed-labelled.jsonl --paths.checkpoint work/crossed-1-checkpoint.safetensors --training.max_steps ${vars.crossed_steps} --corpora.train.emphasis '{\"${vars.emphasized}\": 4}' --corpora.train.labelled_share 0.8 --components.mcws_trainer.recipe.learn_rate 0.003 --components.mcws_trainer.recipe.embedding_rate_share 0.3 --components.mcws_trainer.recipe.dropout_prob 0.05 --components.mcws_trainer.recipe.bigram_dropout_prob 0.1 --components.mcws_trainer.recipe.lexicon_dropout_prob 0.05 --system.seed 1${vars.seed}"
    deps: ["${vars.config}", "work/corpus", "work/deepened", "work/crossed-labelled.jsonl"]
    outputs: ["work/crossed-1/model-last"]

  - name: train-crossed-2
    help: "The same from the same start, with other batches and more dropout. Run it again to resume."
    script:
      - "python -P -m spacy train '${vars.config}' --output work/crossed-2 --gpu-id ${vars.gpu_id} --paths.trained work/deepened --paths.labelled work/crossed-labelled.jsonl --paths.checkpoint work/crossed-2-checkpoint.safetensors --training.max_steps ${vars.crossed_steps} --corpora.train.emphasis '{\"${vars.emphasized}\": 4}' --corpora.train.labelled_share 0.8 --components.mcws_trainer.recipe.learn_rate 0.003 --components.mcws_trainer.recipe.embedding_rate_share 0.3 --components.mcws_trainer.recipe.dropout_prob 0.1 --components.mcws_trainer.recipe.bigram_dropout_prob 0.1 --components.mcws_trainer.recipe.lexicon_dropout_prob 0.05 --system.seed 2${vars.seed}"
    deps: ["${vars.config}", "work/corpus", "work/deepened", "work/crossed-labelled.jsonl"]
    outputs: ["work/crossed-2/model-last"]

  - name: assemble-crossed
    help: "Average those two, and join the mean and the converter in one pipeline."
    script:
      - "python -P -m spacy_mcws.project average work/crossed work/crossed-1/model-last work/crossed-2/model-last"
      - "python -P -m spacy_mcws.project assemble work/crossed work/converter work/pipeline"
    deps: ["work/crossed-1/model-last", "work/crossed-2/model-last", "work/converter"]
    outputs: ["work/crossed", "work/pipeline"]
