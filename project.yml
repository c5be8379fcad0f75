title: "spacy-mcws"
description: "Trains, evaluates and packages the segmenter and the converter. See docs/training.md."

# The settings of the recipe are in configs/.
vars:
  # Left as it is, the data is downloaded. A folder of your own has the same layout.
  data: "assets"
  # Corpora to leave out. These two are kept for testing transfer.
  exclude: "wtb,zx"
  config: "configs/student.cfg"
  # A model's name or folder, in place of the configs'. With "none", `all` needs no BERT.
  bert: ""
  # The length of the training in `all`, in place of the config's.
  steps: 0
  seed: 0
  gpu_id: -1
  version: "0.2.0"
  # The budget of the workflow `paper`. docs/paper/paper.md gives the full size.
  paper_steps: 4500
  paper_width: 64
  paper_seeds: 3

directories: ["assets", "work"]

workflows:
  # The quick run, on gold alone.
  all: [fetch, corpus, pretrain, train, converter, assemble, evaluate, package]
  # Builds zh_mcws_pku.
  distill: [fetch, corpus, pretrain, train-teacher, label, train-student, distill-converter, distill-package]
  # Builds zh_mcws_open: the same steps, on the sources that allow commercial use.
  open: [fetch, open-teacher, open-label, open-student, open-converter, open-package]
  # The experiments of Chen et al. 2017.
  paper: [fetch, corpus, pretrain, converter, experiments]
  # The method of Pranav A et al. 2019, which the pipelines do not need. It needs the extra `kenlm`.
  lstm-converter: [fetch, paper-converter, paper-lstm]

# -P keeps the checkout off the import path, so that the installed, compiled plugin is what runs.
# spaCy joins two variables that stand side by side in a list, so a plain path parts them.
commands:
  - name: fetch
    help: "Download and verify the sources, unless vars.data names a folder of your own."
    script:
      - "python -P -m spacy_mcws.training fetch assets/sources.yml '${vars.data}'"
    deps: ["assets/sources.yml"]
    outputs: ["${vars.data}/corpora"]

  - name: corpus
    help: "Convert the corpora to DocBins, and gather the word lists."
    script:
      - "python -P -m spacy_mcws.training corpus '${vars.config}' '${vars.data}' --exclude '${vars.exclude}'"
    deps: ["${vars.config}", "assets/sources.yml", "${vars.data}"]
    outputs: ["work/corpus"]

  - name: pretrain
    help: "Pretrain the character and bigram embeddings."
    script:
      - "python -P -m spacy_mcws.training pretrain '${vars.config}' '${vars.data}' --bert '${vars.bert}'
        --seed ${vars.seed}"
    deps: ["${vars.config}", "work/corpus", "${vars.data}"]
    outputs: ["work/embeddings"]

  - name: train
    help: "Train the student on gold alone."
    script:
      - "python -P -m spacy_mcws.training train '${vars.config}' work/training --gold-only --steps ${vars.steps}
        --seed ${vars.seed} --gpu-id ${vars.gpu_id}"
    deps: ["${vars.config}", "work/corpus", "work/embeddings"]
    outputs: ["work/training/model-last"]

  - name: converter
    help: "Build and score a Simplified-to-Traditional converter, with no teacher."
    script:
      - "python -P -m spacy_mcws.conversion build '${vars.data}' work/converter --seed ${vars.seed}
        --everyday assets/tw_everyday.txt"
      - "python -P -m spacy_mcws.conversion evaluate work/converter '${vars.data}' work/scores/conversion.json"
    deps: ["assets/tw_everyday.txt", "${vars.data}"]
    outputs: ["work/converter", "work/scores/conversion.json"]

  - name: assemble
    help: "Join the segmenter and the converter in one pipeline."
    script:
      - "python -P -m spacy_mcws.training assemble '${vars.config}' work/training/model-last work/converter
        work/pipeline"
    deps: ["work/training/model-last", "work/converter"]
    outputs: ["work/pipeline"]

  - name: evaluate
    help: "Score each corpus's test set under its criterion."
    script:
      - "python -P -m spacy_mcws.training evaluate work/pipeline work/corpus work/scores/segmentation.json
        --gpu-id ${vars.gpu_id}"
    deps: ["work/pipeline", "work/corpus"]
    outputs: ["work/scores/segmentation.json", "work/scores/segmentation.md"]

  - name: package
    help: "Build a package and a wheel for each criterion."
    script:
      - "python -P -m spacy_mcws.training package work/pipeline work/scores/segmentation.json packages ${vars.version}"
    deps: ["work/pipeline", "work/scores/segmentation.json", "configs/model_card.md"]
    outputs: ["packages"]

  - name: train-teacher
    help: "Fine-tune BERT on all criteria at once."
    script:
      - "python -P -m spacy_mcws.training train configs/teacher.cfg work/distill/teacher --bert '${vars.bert}'
        --seed ${vars.seed} --gpu-id ${vars.gpu_id}"
    deps: ["configs/teacher.cfg", "work/corpus"]
    outputs: ["work/distill/teacher/model-last"]

  - name: label
    help: "Choose text, and label it under every criterion."
    script:
      - "python -P -m spacy_mcws.training label '${vars.config}' '${vars.data}' --seed ${vars.seed}
        --gpu-id ${vars.gpu_id}"
    deps: ["${vars.config}", "work/corpus", "work/distill/teacher/model-last", "${vars.data}"]
    outputs: ["work/distill/labels"]

  - name: train-student
    help: "Train the student on gold and on the labels."
    script:
      - "python -P -m spacy_mcws.training train '${vars.config}' work/distill/student --seed ${vars.seed}
        --gpu-id ${vars.gpu_id}"
    deps: ["${vars.config}", "work/corpus", "work/embeddings", "work/distill/labels"]
    outputs: ["work/distill/student/model-last"]

  - name: distill-converter
    help: "Build the converter of zh_mcws_pku, taught by BERT."
    script:
      - "python -P -m spacy_mcws.conversion label '${vars.data}' work/open/converter-labels --commercial
        --text 'simplified/open/*' --text lexicons/thuocl_food --n-labels 8000 --bert '${vars.bert}'"
      - "python -P -m spacy_mcws.conversion label '${vars.data}' work/distill/converter-labels
        --text 'simplified/research/*' --n-labels 4000 --bert '${vars.bert}'"
      - "python -P -m spacy_mcws.conversion build '${vars.data}' work/distill/converter --seed ${vars.seed}
        --labels work/open/converter-labels --labels work/distill/converter-labels --everyday assets/tw_everyday.txt"
    deps: ["assets/tw_everyday.txt", "${vars.data}"]
    outputs: ["work/distill/converter"]

  - name: distill-package
    help: "Assemble, score and package zh_mcws_pku."
    script:
      - "python -P -m spacy_mcws.training assemble '${vars.config}' work/distill/student/model-last
        work/distill/converter work/distill/pipeline"
      - "python -P -m spacy_mcws.training evaluate work/distill/pipeline work/corpus work/distill/scores.json"
      - "python -P -m spacy_mcws.training package work/distill/pipeline work/distill/scores.json
        work/distill/packages ${vars.version} --name zh_mcws_pku"
    deps: ["work/distill/student/model-last", "work/distill/converter", "configs/model_card.md"]
    outputs: ["work/distill/pipeline", "work/distill/scores.json", "work/distill/packages"]

  - name: open-teacher
    help: "Convert the open corpora, and fine-tune BERT on them."
    script:
      - "python -P -m spacy_mcws.training corpus configs/open-student.cfg '${vars.data}'"
      - "python -P -m spacy_mcws.training train configs/open-teacher.cfg work/open/teacher --bert '${vars.bert}'
        --seed ${vars.seed} --gpu-id ${vars.gpu_id}"
    deps: ["configs/open-teacher.cfg", "${vars.data}"]
    outputs: ["work/open/corpus", "work/open/teacher/model-last"]

  - name: open-label
    help: "Pretrain the embeddings on open text, and label some of it."
    script:
      - "python -P -m spacy_mcws.training pretrain configs/open-student.cfg '${vars.data}' --bert '${vars.bert}'
        --seed ${vars.seed}"
      - "python -P -m spacy_mcws.training label configs/open-student.cfg '${vars.data}' --seed ${vars.seed}
        --gpu-id ${vars.gpu_id}"
    deps: ["configs/open-student.cfg", "work/open/corpus", "work/open/teacher/model-last", "${vars.data}"]
    outputs: ["work/open/embeddings", "work/open/labels"]

  - name: open-student
    help: "Train the open student."
    script:
      - "python -P -m spacy_mcws.training train configs/open-student.cfg work/open/student --seed ${vars.seed}
        --gpu-id ${vars.gpu_id}"
    deps: ["configs/open-student.cfg", "work/open/corpus", "work/open/embeddings", "work/open/labels"]
    outputs: ["work/open/student/model-last"]

  - name: open-converter
    help: "Build the converter of zh_mcws_open, taught by BERT."
    script:
      - "python -P -m spacy_mcws.conversion label '${vars.data}' work/open/converter-labels --commercial
        --text 'simplified/open/*' --text lexicons/thuocl_food --n-labels 8000 --bert '${vars.bert}'"
      - "python -P -m spacy_mcws.conversion build '${vars.data}' work/open/converter --seed ${vars.seed}
        --commercial --labels work/open/converter-labels --everyday assets/tw_everyday.txt"
    deps: ["assets/sources.yml", "assets/tw_everyday.txt", "${vars.data}"]
    outputs: ["work/open/converter"]

  - name: open-package
    help: "Assemble, score and package zh_mcws_open."
    script:
      - "python -P -m spacy_mcws.training assemble configs/open-student.cfg work/open/student/model-last
        work/open/converter work/open/pipeline"
      - "python -P -m spacy_mcws.training evaluate work/open/pipeline work/open/corpus work/open/scores.json"
      - "python -P -m spacy_mcws.training package work/open/pipeline work/open/scores.json work/open/packages
        ${vars.version} --name zh_mcws_open"
    deps: ["work/open/student/model-last", "work/open/converter", "configs/model_card.md"]
    outputs: ["work/open/pipeline", "work/open/scores.json", "work/open/packages"]

  - name: publish
    help: "Put what `distill` and `open` have packaged in the place of the pipelines in pipelines/."
    script:
      - "python -P -m spacy_mcws.training publish pipelines work/distill/packages work/open/packages"
    no_skip: true

  - name: experiments
    help: "Run the experiments of Chen et al. 2017, and write their page and figures."
    script:
      - "python -P -m spacy_mcws.training experiments '${vars.data}' work/embeddings/embeddings.safetensors
        work/converter work/paper/results.json --targets '${vars.exclude}' --steps ${vars.paper_steps}
        --width ${vars.paper_width} --seeds ${vars.paper_seeds} --gpu-id ${vars.gpu_id}"
      - "python -P -m spacy_mcws.training report work/paper/results.json work/paper/report"
    deps: ["${vars.data}/corpora", "work/embeddings", "work/converter"]
    outputs: ["work/paper/results.json", "work/paper/report"]

  - name: paper-converter
    help: "Build and score the method of Pranav A et al. 2019 with its 5-gram models."
    script:
      - "python -P -m spacy_mcws.conversion build-paper '${vars.data}' work/converter-paper"
      - "python -P -m spacy_mcws.conversion evaluate work/converter-paper '${vars.data}'
        work/scores/conversion-ngram.json --method ngram"
    deps: ["${vars.data}"]
    outputs:
      - "work/converter-paper/mapping.json"
      - "work/converter-paper/simplified.arpa"
      - "work/converter-paper/traditional.arpa"
      - "work/scores/conversion-ngram.json"

  - name: paper-lstm
    help: "Train and score that method's LSTM language model."
    script:
      - "python -P -m spacy_mcws.conversion train-lstm '${vars.data}' work/converter-paper --seed ${vars.seed}"
      - "python -P -m spacy_mcws.conversion evaluate work/converter-paper '${vars.data}'
        work/scores/conversion-lstm.json --method lstm"
    deps: ["${vars.data}", "work/converter-paper/mapping.json"]
    outputs: ["work/converter-paper/lstm.safetensors", "work/scores/conversion-lstm.json"]
