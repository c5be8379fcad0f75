title: "spacy-mcws"
description: "Trains, evaluates and packages the pipelines. See docs/training.md."

# The settings of the recipe are in configs/.
vars:
  # Left as it is, the data is downloaded. A folder of your own has the same layout.
  data: "assets"
  # Corpora to leave out. These two are kept for testing transfer.
  exclude: "wtb,zx"
  config: "configs/pku.cfg"
  # A model's name or folder, in place of the configs'. With "none", `all` needs no BERT.
  bert: ""
  # The length of the training in `all`, in place of the config's.
  steps: 0
  seed: 0
  gpu_id: -1
  version: "0.3.0"
  # The budget of the workflow `paper`. docs/paper/paper.md gives the full size.
  paper_steps: 4500
  paper_width: 64
  paper_seeds: 3
  # `distill` and `open` run the one recipe, each with its own values for the rest.
  work: "work"
  of: "" # spaCy remembers a step by its name, so this ends the names
  terms: "research"
  trained: "work/training/model-last"
  packages: "packages"
  name: ""
  yours: ". --vars.data '${vars.data}' --vars.exclude '${vars.exclude}' --vars.bert '${vars.bert}'
    --vars.seed ${vars.seed} --vars.gpu_id ${vars.gpu_id} --vars.version ${vars.version}"
  distill: "--vars.config '${vars.config}' --vars.work work/distill --vars.of=-distill --vars.name zh_mcws_pku
    --vars.trained work/distill/student/model-last --vars.packages work/distill/packages"
  open: "--vars.config configs/open.cfg --vars.work work/open --vars.of=-open --vars.name zh_mcws_open
    --vars.trained work/open/student/model-last --vars.packages work/open/packages --vars.terms commercial"

directories: ["assets", "work"]

workflows:
  # The quick run, on gold alone.
  all: [configure, fetch, "corpus${vars.of}", "pretrain${vars.of}", train, converter, assemble,
    "evaluate${vars.of}", "package${vars.of}"]
  distill: [zh_mcws_pku]
  open: [zh_mcws_open]
  # The experiments of Chen et al. 2017.
  paper: [configure, fetch, "corpus${vars.of}", "pretrain${vars.of}", converter, experiments]
  # The method of Pranav A et al. 2019, which the pipelines do not need. It needs the extra `kenlm`.
  lstm-converter: [configure, fetch, paper-converter, paper-lstm]

  # The parts of `distill` and `open`.
  recipe: [configure, fetch, "corpus${vars.of}", "pretrain${vars.of}", "teacher${vars.of}", "label${vars.of}",
    "assistant${vars.of}", "relabel${vars.of}", "student${vars.of}", "full-converter${vars.of}"]
  tagging: ["tagger-configure${vars.of}", "tagger-teacher${vars.of}", "tagger-label${vars.of}",
    "tagger-relabel${vars.of}", "tagger${vars.of}", "idf${vars.of}"]
  release: [assemble, "evaluate${vars.of}", "package${vars.of}"]

# -P keeps the checkout off the import path, so that the installed, compiled plugin is what runs.
commands:
  - name: zh_mcws_pku
    help: "Run the recipe on all sources."
    script:
      - "python -P -m spacy project run recipe ${vars.yours} ${vars.distill}"
      - "python -P -m spacy project run release ${vars.yours} ${vars.distill}"

  - name: zh_mcws_open
    help: "Run the recipe on the sources that allow commercial use, and add the tagger."
    script:
      - "python -P -m spacy project run recipe ${vars.yours} ${vars.open}"
      - "python -P -m spacy project run tagging ${vars.yours} ${vars.open}"
      - "python -P -m spacy project run release ${vars.yours} ${vars.open}"

  - name: configure
    help: "Split the config into one for each step."
    script:
      - "python -P -m spacy_mcws.training configure '${vars.config}' ${vars.work} --bert '${vars.bert}'
        --seed ${vars.seed} --steps ${vars.steps}"
    outputs: ["${vars.work}/configs"]
    no_skip: true

  - name: fetch
    help: "Download and verify the config's sources, unless vars.data names a folder of your own."
    script:
      - "python -P -m spacy_mcws.training fetch '${vars.config}' '${vars.data}'"
    no_skip: true

  - name: "corpus${vars.of}"
    help: "Convert the corpora to DocBins, and gather the word lists."
    script:
      - "python -P -m spacy_mcws.training corpus ${vars.work}/configs/whole.cfg '${vars.data}'
        --exclude '${vars.exclude}'"
    deps: ["${vars.work}/configs/whole.cfg", "assets/sources.yml", "${vars.data}"]
    outputs: ["${vars.work}/corpus", "${vars.work}/words"]

  - name: "pretrain${vars.of}"
    help: "Pretrain the character and bigram embeddings."
    script:
      - "python -P -m spacy_mcws.training pretrain ${vars.work}/configs/pretrain.cfg '${vars.data}'"
    deps: ["${vars.work}/configs/pretrain.cfg", "${vars.work}/corpus", "${vars.data}"]
    outputs: ["${vars.work}/embeddings"]

  - name: "teacher${vars.of}"
    help: "Fine-tune BERT on all criteria at once."
    script:
      - "python -P -m spacy_mcws.training train ${vars.work}/configs/teacher.cfg ${vars.work}/teacher
        --gpu-id ${vars.gpu_id}"
    deps: ["${vars.work}/configs/teacher.cfg", "${vars.work}/corpus"]
    outputs: ["${vars.work}/teacher/model-last"]

  - name: "label${vars.of}"
    help: "Choose text, and let BERT label it under every criterion."
    script:
      - "python -P -m spacy_mcws.training label ${vars.work}/configs/label.cfg '${vars.data}'
        ${vars.work}/teacher-labels --gpu-id ${vars.gpu_id}"
    deps: ["${vars.work}/configs/label.cfg", "${vars.work}/teacher/model-last", "${vars.data}"]
    outputs: ["${vars.work}/teacher-labels"]

  - name: "assistant${vars.of}"
    help: "Train a wide network on gold and on BERT's labels."
    script:
      - "python -P -m spacy_mcws.training train ${vars.work}/configs/assistant.cfg ${vars.work}/assistant
        --gpu-id ${vars.gpu_id}"
    deps: ["${vars.work}/configs/assistant.cfg", "${vars.work}/words", "${vars.work}/embeddings",
      "${vars.work}/teacher-labels"]
    outputs: ["${vars.work}/assistant/model-last"]

  - name: "relabel${vars.of}"
    help: "Let the assistant label all the text."
    script:
      - "python -P -m spacy_mcws.training label ${vars.work}/configs/relabel.cfg '${vars.data}'
        ${vars.work}/assistant-labels --gpu-id ${vars.gpu_id}"
    deps: ["${vars.work}/configs/relabel.cfg", "${vars.work}/assistant/model-last", "${vars.data}"]
    outputs: ["${vars.work}/assistant-labels"]

  - name: "student${vars.of}"
    help: "Train the network that ships, on gold and on the assistant's labels."
    script:
      - "python -P -m spacy_mcws.training train ${vars.work}/configs/student.cfg ${vars.work}/student
        --gpu-id ${vars.gpu_id}"
    deps: ["${vars.work}/configs/student.cfg", "${vars.work}/assistant-labels"]
    outputs: ["${vars.work}/student/model-last"]

  - name: "full-converter${vars.of}"
    help: "Build the converter that ships, and its regional tables."
    script:
      - "python -P -m spacy_mcws.training converter build '${vars.data}' ${vars.work}/converter --${vars.terms}
        --seed ${vars.seed} --gpu-id ${vars.gpu_id}"
    deps: ["configs/converter.cfg", "assets/tw_everyday.txt", "${vars.data}"]
    outputs: ["${vars.work}/converter"]

  - name: "tagger-configure${vars.of}"
    help: "Set apart the settings of the tagger's teacher."
    script:
      - "python -P -m spacy_mcws.training tagger configure configs/open-tagger.cfg ${vars.work}/tagger-teacher.cfg"
    deps: ["configs/open-tagger.cfg"]
    outputs: ["${vars.work}/tagger-teacher.cfg"]

  - name: "tagger-teacher${vars.of}"
    help: "Fine-tune BERT on gold names, and on zh_core_web_md's tags and entities."
    script:
      - "python -P -m spacy_mcws.training tagger teacher ${vars.work}/tagger-teacher.cfg '${vars.data}'
        ${vars.work}/tagger-teacher"
    deps: ["${vars.work}/tagger-teacher.cfg", "${vars.data}"]
    outputs: ["${vars.work}/tagger-teacher"]

  - name: "tagger-label${vars.of}"
    help: "Let BERT label text for the tagger."
    script:
      - "python -P -m spacy_mcws.training tagger label ${vars.work}/tagger-teacher.cfg '${vars.data}'
        ${vars.work}/tagger-teacher ${vars.work}/tagger-labels"
    deps: ["${vars.work}/tagger-teacher.cfg", "${vars.work}/tagger-teacher", "${vars.data}"]
    outputs: ["${vars.work}/tagger-labels"]

  - name: "tagger-relabel${vars.of}"
    help: "Cut that text, and let zh_core_web_md label our words."
    script:
      - "python -P -m spacy_mcws.training tagger relabel ${vars.work}/tagger-teacher.cfg ${vars.work}/tagger-labels
        ${vars.work}/assistant/model-last ${vars.work}/tagger-spacy-labels"
    deps: ["${vars.work}/tagger-labels", "${vars.work}/assistant/model-last"]
    outputs: ["${vars.work}/tagger-spacy-labels"]

  - name: "tagger${vars.of}"
    help: "Train the tagger that ships."
    script:
      - "python -P -m spacy_mcws.training tagger student configs/open-tagger.cfg ${vars.work}/tagger-labels
        ${vars.work}/tagger-spacy-labels ${vars.work}/assistant/model-last
        ${vars.work}/embeddings/embeddings.safetensors ${vars.work}/tagger"
    deps: ["configs/open-tagger.cfg", "${vars.work}/tagger-spacy-labels", "${vars.work}/embeddings"]
    outputs: ["${vars.work}/tagger"]

  - name: "idf${vars.of}"
    help: "Count the IDF that keywords are ranked by."
    script:
      - "python -P -m spacy_mcws.training idf ${vars.work}/configs/relabel.cfg '${vars.data}' ${vars.work}/idf"
    deps: ["${vars.work}/configs/relabel.cfg", "${vars.work}/words", "${vars.work}/assistant/model-last",
      "${vars.data}"]
    outputs: ["${vars.work}/idf"]

  - name: train
    help: "Train the student on gold alone."
    script:
      - "python -P -m spacy_mcws.training train work/configs/gold_only.cfg work/training --gpu-id ${vars.gpu_id}"
    deps: ["work/configs/gold_only.cfg", "work/corpus", "work/words", "work/embeddings"]
    outputs: ["work/training/model-last"]

  - name: converter
    help: "Build and score a Simplified-to-Traditional converter."
    script:
      - "python -P -m spacy_mcws.training converter build '${vars.data}' work/converter --seed ${vars.seed}
        --gpu-id ${vars.gpu_id}"
      - "python -P -m spacy_mcws.training converter evaluate work/converter '${vars.data}' work/scores/conversion.json"
    deps: ["configs/converter.cfg", "assets/tw_everyday.txt", "${vars.data}"]
    outputs: ["work/converter", "work/scores/conversion.json"]

  - name: assemble
    help: "Join the segmenter, the converter and any tagger in one pipeline."
    script:
      - "python -P -m spacy_mcws.training assemble ${vars.work}/configs/whole.cfg ${vars.trained}
        ${vars.work}/converter ${vars.work}/pipeline"
    outputs: ["${vars.work}/pipeline"]
    no_skip: true

  - name: "evaluate${vars.of}"
    help: "Score each corpus's test set under its criterion."
    script:
      - "python -P -m spacy_mcws.training evaluate ${vars.work}/pipeline ${vars.work}/corpus
        ${vars.work}/scores/segmentation.json --gpu-id ${vars.gpu_id}"
    deps: ["${vars.work}/pipeline", "${vars.work}/corpus"]
    outputs: ["${vars.work}/scores/segmentation.json", "${vars.work}/scores/segmentation.md"]

  - name: "package${vars.of}"
    help: "Build the package and its wheel or, with no vars.name, one for each criterion."
    script:
      - "python -P -m spacy_mcws.training package ${vars.work}/pipeline ${vars.work}/scores/segmentation.json
        ${vars.packages} ${vars.version} --name '${vars.name}'"
    deps: ["${vars.work}/pipeline", "${vars.work}/scores/segmentation.json", "assets/sources.yml",
      "configs/model_card.md"]
    outputs: ["${vars.packages}"]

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
      - "python -P -m spacy_mcws.training converter build-paper '${vars.data}' work/converter-paper"
      - "python -P -m spacy_mcws.training converter evaluate work/converter-paper '${vars.data}'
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
      - "python -P -m spacy_mcws.training converter train-lstm '${vars.data}' work/converter-paper
        --seed ${vars.seed} --gpu-id ${vars.gpu_id}"
      - "python -P -m spacy_mcws.training converter evaluate work/converter-paper '${vars.data}'
        work/scores/conversion-lstm.json --method lstm"
    deps: ["${vars.data}", "work/converter-paper/mapping.json"]
    outputs: ["work/converter-paper/lstm.safetensors", "work/scores/conversion-lstm.json"]
