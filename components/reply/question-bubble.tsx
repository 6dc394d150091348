export function QuestionBubble({ text }: { text: string }) {
  return (
    <p
      data-role="user"
      className="wrap-anywhere ml-auto w-fit max-w-[85%] whitespace-pre-wrap rounded-2xl rounded-br-md bg-fill px-4 py-2"
    >
      {text}
    </p>
  );
}
